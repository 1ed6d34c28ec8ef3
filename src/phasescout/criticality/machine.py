"""The weights of a Boltzmann machine, and which of its units sense and which move."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array, Arrays


@dataclass(frozen=True)
class Machine:
    """Units are ordered sensors, hidden neurons, motor neurons.

    `J` is symmetric with a zero diagonal. Sensors have no bias in `h` and no couplings among themselves.
    """

    h: Array
    J: Array
    sensors: int
    motors: int

    @property
    def units(self) -> int:
        return len(self.h)

    @property
    def neurons(self) -> int:
        return self.units - self.sensors

    @property
    def weights(self) -> Array:
        """The free numbers: each neuron's bias, then each coupling once."""
        return np.concatenate([self.h[self.sensors :], self.J[self._pairs()]])

    def with_weights(self, weights: Array) -> Self:
        h, lower = np.zeros(self.units), np.zeros((self.units, self.units))
        h[self.sensors :], lower[self._pairs()] = np.split(weights, [self.neurons])
        return replace(self, h=h, J=lower + lower.T)

    def scaled(self, beta: float) -> Self:
        """Running at inverse temperature β is running these weights at β = 1."""
        return replace(self, h=beta * self.h, J=beta * self.J)

    def arrays(self) -> Arrays:
        return {"h": self.h, "J": self.J, "sensors": np.array(self.sensors), "motors": np.array(self.motors)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(arrays["h"], arrays["J"], int(arrays["sensors"]), int(arrays["motors"]))

    def _pairs(self) -> Array:
        pairs = np.tri(self.units, k=-1, dtype=bool)
        pairs[: self.sensors] = False
        return pairs


def random_machine(sensors: int, neurons: int, motors: int, spread: float, rng: Generator) -> Machine:
    """Every weight uniform within ±`spread`."""
    units = sensors + neurons
    blank = Machine(np.zeros(units), np.zeros((units, units)), sensors, motors)
    return blank.with_weights(rng.uniform(-spread, spread, len(blank.weights)))


def untrained_machine(sensors: int, neurons: int, motors: int, rng: Generator) -> Machine:
    """The paper's random agent, whose weights are uniform in [-1, 1]."""
    return random_machine(sensors, neurons, motors, 1.0, rng)
