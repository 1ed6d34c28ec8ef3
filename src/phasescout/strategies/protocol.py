"""What a strategy must offer."""

from typing import Protocol

from numpy.random import Generator

from phasescout.base.arrays import Array, Arrays
from phasescout.space.space import Space
from phasescout.strategies.library import Library


class Strategy(Protocol):
    """Proposals depend only on the arguments and on `state()`, so a restored search continues exactly."""

    batch: int
    """How many runs to ask for at a time where the caller is free to choose."""

    def propose(self, library: Library, space: Space, count: int, rng: Generator) -> Array:
        """(count, dimensions) allowed points of the unit cube. Runs may be pending or failed."""

    def state(self) -> Arrays:
        """All that was learned and cannot be derived from the library."""

    def restore(self, state: Arrays) -> None: ...
