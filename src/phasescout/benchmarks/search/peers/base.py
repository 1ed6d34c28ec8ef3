"""What the peers share."""

from abc import ABC, abstractmethod

from numpy.random import Generator

from phasescout.base.arrays import Array, Arrays
from phasescout.features.protocol import FeatureMap
from phasescout.phases.coordinates import embed
from phasescout.space.space import Space
from phasescout.strategies.library import Library

BATCH = 16


class Peer:
    """A benchmark's search is never continued, so it stores nothing."""

    batch = BATCH

    def state(self) -> Arrays:
        return {}

    def restore(self, state: Arrays) -> None:
        raise NotImplementedError("A benchmark's search cannot be continued.")


class EmbeddedPeer(Peer, ABC):
    """Starts with random runs, and then sees the library in the coordinates that the atlas uses."""

    def __init__(self, feature_map: FeatureMap, seed_runs: int, step: float) -> None:
        self.feature_map, self.seed_runs, self.step = feature_map, seed_runs, step

    def propose(self, library: Library, space: Space, count: int, rng: Generator) -> Array:
        runs = library.accepted
        if len(runs) < self.seed_runs:
            return space.sample(count, rng)
        self.batch = max(BATCH, len(runs) // 32)  # every batch embeds the whole library anew
        return self.breed(
            library.points[runs],
            embed(self.feature_map.read(library.features[runs], library.feature_names)),
            space,
            count,
            rng,
        )

    @abstractmethod
    def breed(self, points: Array, coordinates: Array, space: Space, count: int, rng: Generator) -> Array:
        """`count` new points, from the runs so far."""
