"""What a reducer must offer."""

from typing import Protocol

from numpy.random import Generator

from phasescout.base.arrays import Array, Arrays


class Reducer(Protocol):
    def fit(self, features: Array, rng: Generator) -> None:
        """Learn from (runs, features). The first call also draws whatever starts at random."""

    def encode(self, features: Array) -> Array:
        """(runs, features) to (runs, latent size)."""

    def state(self) -> Arrays:
        """All that a new reducer needs to encode, and to go on training, exactly as this one."""

    def restore(self, state: Arrays) -> None: ...
