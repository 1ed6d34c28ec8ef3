"""Features that the user has already computed, as a vector or by a function."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.protocol import Entry, FeatureMap
from phasescout.observations.objects import as_observation
from phasescout.observations.observation import Observation

QUOTED = 4
"""A description gives the values of a vector that has no more than this many."""


class VectorFeatures(FeatureMap):
    """Each entry is an order parameter in units of its own."""

    kind = "vector"

    def __call__(self, observation: Any) -> Array:
        return as_observation(observation, self.kind).values.astype(float)

    def measure(self, observation: Observation) -> dict[str, float]:
        values = observation.values.astype(float).tolist()
        return dict(zip(observation.names or self.names(len(values)), values, strict=True))

    def entries(self, size: int) -> list[Entry]:
        return [Entry(f"value {index}", None, divides=True) for index in range(size)]

    def quoted(self, words: str, names: Sequence[str]) -> list[str]:
        return list(names) if len(names) <= QUOTED else []


class CustomFeatures(VectorFeatures):
    """The user's function of an observation; what it returns is flattened and read as a vector."""

    kind = "custom"

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function

    def __call__(self, observation: Any) -> Array:
        return np.ravel(self.function(observation)).astype(float)
