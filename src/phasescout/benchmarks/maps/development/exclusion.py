"""The asymmetric exclusion process with open ends. A particle hops forward at rate 1 if there is room."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.system import System

SITES = 128
SETTLE, FRAMES, FRAME_TIME = 200, 200, 15
ROUNDING = 0.025
"""A difference of density. A wall between two so alike wanders over much of this lattice."""


def simulate(entry: float, exit: float, backward: float, rng: Generator) -> Array:
    """(200, 128): 1 where a site is occupied, in the second half of a run that starts half full."""
    return _hop(rng.integers(0, 2, SITES, np.int8), float(entry), float(exit), float(backward), rng)


@kernel()
def _hop(occupied: Array, entry: float, exit: float, backward: float, rng: Generator) -> Array:
    movie = np.empty((FRAMES, SITES), np.int8)
    for frame in range(-SETTLE, FRAMES):
        for _ in range(FRAME_TIME * (SITES + 1)):
            draw = rng.random() * (SITES + 1)  # its whole part picks a bond, and its fraction decides
            bond = int(draw)
            chance = draw - bond
            if bond == 0:
                occupied[0] |= chance < entry
            elif bond == SITES:
                occupied[-1] &= chance >= exit
            else:
                left, right = occupied[bond - 1], occupied[bond]
                swap = (left ^ right) & (left | (chance < backward))
                occupied[bond - 1], occupied[bond] = left ^ swap, right ^ swap
        if frame >= 0:
            movie[frame] = occupied
    return movie


def truth(entry: float, exit: float, backward: float) -> str | None:
    """The bottleneck sets the phase. Each limit is a density of particles, or of holes, that it can feed."""
    drift = 1 - backward
    limits = [(entry / drift, "low density"), (exit / drift, "high density"), (0.5, "maximal current")]
    (tightest, phase), (runner_up, _), _ = sorted(limits)
    return phase if runner_up - tightest > ROUNDING else None


SYSTEM = System(
    {"entry": (0.0, 1.0), "exit": (0.0, 1.0), "backward": (0.0, 0.5)},
    "field",
    simulate,
    truth,
    "Exact: the least of the entry rate, the exit rate and half the drift limits the current",
    noisy=True,
)
