"""Populations of identical oscillators in which every coupling is a parameter."""

from collections.abc import Mapping
from functools import cached_property
from itertools import product

import numpy as np

from phasescout.base.arrays import Array
from phasescout.systems.oscillator_model import OscillatorModel, Ranges


class FreeCoupling(OscillatorModel):
    @cached_property
    def coupling_names(self) -> list[str]:
        """Row by row: K12 is the pull of population 2 on population 1."""
        separator = "_" if self.populations > 9 else ""
        return [f"K{a}{separator}{b}" for a, b in product(range(1, self.populations + 1), repeat=2)]

    @property
    def ranges(self) -> Ranges:
        return {**dict.fromkeys(self.coupling_names, (0.0, 1.0)), "alpha": (0.0, np.pi / 2)}

    def interaction(self, parameters: Mapping[str, float]) -> tuple[Array, float]:
        """Scaling the couplings only rescales time, so they are divided by the sum of their sizes."""
        drawn = [parameters[name] for name in self.coupling_names]
        total = sum(map(abs, drawn)) or 1.0
        return np.array(drawn).reshape(self.populations, -1) / total, parameters["alpha"]
