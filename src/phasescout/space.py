"""The parameter space. Strategies see only the unit cube; axes turn its points into parameters."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from phasescout.arrays import Array
from phasescout.errors import InputError


@dataclass(frozen=True)
class Linear:
    low: float
    high: float

    def decode(self, unit: float) -> float:
        return self.low + unit * (self.high - self.low)

    def encode(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


class Space:
    def __init__(self, ranges: Mapping[str, Any], constraint: Callable[..., bool] | None = None) -> None:
        self.axes = {name: Linear(*limits) for name, limits in ranges.items()}
        self.constraint = constraint

    @property
    def names(self) -> list[str]:
        """The parameters that vary, in the order of a point's coordinates."""
        return list(self.axes)

    @property
    def dimensions(self) -> int:
        return len(self.axes)

    def decode(self, point: Array) -> dict[str, Any]:
        units = zip(self.axes.items(), point.tolist(), strict=True)
        return {name: axis.decode(unit) for (name, axis), unit in units}

    def encode(self, parameters: Mapping[str, Any]) -> Array:
        return np.array([axis.encode(parameters[name]) for name, axis in self.axes.items()])

    def allows(self, point: Array) -> bool:
        return self.constraint is None or bool(self.constraint(**self.decode(point)))

    def draw(self, rng: np.random.Generator, low: Array | float = 0.0, high: Array | float = 1.0) -> Array:
        """One allowed point, uniform in a box inside the unit cube."""
        for _ in range(100_000):
            point = low + (high - low) * rng.random(self.dimensions)
            if self.allows(point):
                return point
        raise InputError("The constraint refused 100,000 points in a row. Loosen it, or narrow the ranges.")

    def sample(self, count: int, rng: np.random.Generator) -> Array:
        """`count` allowed points, uniform in the unit cube."""
        return np.array([self.draw(rng) for _ in range(count)]).reshape(count, self.dimensions)
