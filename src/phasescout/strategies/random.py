"""The baseline: uniform sampling of the parameter space."""

from numpy.random import Generator

from phasescout.base.arrays import Array, Arrays
from phasescout.space.space import Space
from phasescout.strategies.library import Library


class RandomStrategy:
    batch = 64

    def propose(self, library: Library, space: Space, count: int, rng: Generator) -> Array:
        return space.sample(count, rng)

    def state(self) -> Arrays:
        return {}

    def restore(self, state: Arrays) -> None:
        """Nothing is learned."""
