"""The canonical Kuramoto model (Fig. 2): one population with scattered frequencies."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.systems.oscillator_model import OscillatorModel, Ranges, Start

FREQUENCY_SPREAD = 0.1
CRITICAL_COUPLING = float(np.sqrt(8 / np.pi)) * FREQUENCY_SPREAD
"""2 / (π g(0)) for normal frequencies, in the limit of infinitely many oscillators."""


@dataclass(frozen=True)
class Uniform(OscillatorModel):
    population_size: int = 33
    populations = 1
    redraws = True

    @property
    def ranges(self) -> Ranges:
        return {"K": (0.0, 2.0)}

    def interaction(self, parameters: Mapping[str, float]) -> tuple[Array, float]:
        return np.array([[parameters["K"]]]), 0.0

    def draw_start(self, rng: Generator) -> Start:
        return replace(super().draw_start(rng), frequencies=rng.normal(0, FREQUENCY_SPREAD, self.oscillators))
