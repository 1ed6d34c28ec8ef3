"""What the paper's oscillator models share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError

Ranges = dict[str, tuple[float, float]]


@dataclass(frozen=True)
class Start:
    """Initial phases and intrinsic frequencies, each (oscillators,), population by population."""

    phases: Array
    frequencies: Array


@dataclass(frozen=True)
class OscillatorModel(ABC):
    """Equal populations of Kuramoto oscillators. A model says how its parameters couple them."""

    population_size: int
    populations: ClassVar[int]
    redraws: ClassVar[bool] = False
    """Whether each run draws its own start. If not, a search draws one and keeps it."""

    def __post_init__(self) -> None:
        if self.population_size < 1:
            raise InputError(f"population_size is {self.population_size}. Give 1 or more oscillators.")

    @property
    def oscillators(self) -> int:
        return self.populations * self.population_size

    @property
    @abstractmethod
    def ranges(self) -> Ranges:
        """The paper's range of each parameter, in order."""

    @abstractmethod
    def interaction(self, parameters: Mapping[str, float]) -> tuple[Array, float]:
        """The coupling, (populations, populations), and the phase offset."""

    def draw_start(self, rng: Generator) -> Start:
        return Start(rng.uniform(0, 2 * np.pi, self.oscillators), np.zeros(self.oscillators))

    def simulate(self, parameters: Mapping[str, float], start: Start, times: Array) -> Array:
        """The phases at `times`, (times, oscillators), not wrapped."""
        from phasescout.systems.kuramoto import integrate  # numba takes a second to import

        return integrate(start.phases, start.frequencies, *self.interaction(parameters), times)
