"""Site percolation on the square lattice. The picture shows both colours, and either may span it."""

from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.system import System

SIDE = 128
THRESHOLD = 0.592746
ROUNDING = SIDE ** (-3 / 4) / 2
"""About the standard deviation of the occupation at which a lattice of this side first spans (ν = 4/3)."""


def simulate(occupation: float, rng: Generator) -> Array:
    """(128, 128): 1 where a site is occupied."""
    return (rng.random((SIDE, SIDE)) < occupation).astype(float)


def truth(occupation: float) -> str | None:
    excess = max(occupation, 1 - occupation) - THRESHOLD
    if abs(excess) < ROUNDING:
        return None
    if excess < 0:
        return "neither spans"
    return "occupied sites span" if occupation > 0.5 else "empty sites span"


SYSTEM = System(
    {"occupation": (0.0, 1.0)},
    "image",
    simulate,
    truth,
    "The threshold 0.592746, for the occupied sites and for the empty ones",
    noisy=True,
)
