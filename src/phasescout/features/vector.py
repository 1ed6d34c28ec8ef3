"""Features that the user has already computed, as a vector or by a function."""

from collections.abc import Callable
from typing import Any

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.checks import real
from phasescout.features.protocol import Entry, FeatureMap

QUOTED = 4


class VectorFeatures(FeatureMap):
    """Each entry is an order parameter in units of its own."""

    kind = "vector"

    def __call__(self, observation: Array) -> Array:
        return np.atleast_1d(real(observation, self.kind, "(values,)", (0, 1))).astype(float)

    def entries(self, size: int) -> list[Entry]:
        return [Entry(f"value {index}", None, divides=True, quoted=index < QUOTED) for index in range(size)]


class CustomFeatures(VectorFeatures):
    """The user's function of an observation; what it returns is flattened and read as a vector."""

    kind = "custom"

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function

    def __call__(self, observation: Any) -> Array:
        values = real(self.function(observation), self.kind, "(values,) from your function", None)
        return values.ravel().astype(float)
