"""Two populations of identical oscillators (Fig. 3), after Abrams et al. (2008)."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.systems.oscillator_model import OscillatorModel, Ranges


@dataclass(frozen=True)
class Chimera(OscillatorModel):
    population_size: int = 16
    populations = 2

    @property
    def ranges(self) -> Ranges:
        return {"A": (-1.0, 1.0), "beta": (0.0, np.pi / 2)}

    def interaction(self, parameters: Mapping[str, float]) -> tuple[Array, float]:
        within, between = (1 + parameters["A"]) / 2, (1 - parameters["A"]) / 2
        return np.array([[within, between], [between, within]]), np.pi / 2 - parameters["beta"]
