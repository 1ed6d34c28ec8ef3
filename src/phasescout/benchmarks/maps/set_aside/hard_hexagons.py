"""Baxter's hard hexagons: a gas on a triangular lattice in which no two neighbouring sites are both taken.

The crystal fills any one of three sublattices, and that is one phase.
"""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.system import System

SIDE, SETTLE, SNAPSHOTS, SWEEPS_BETWEEN = 36, 12, 20, 25
CRITICAL = (11 + 5 * np.sqrt(5)) / 2
ROUNDING = 0.12
"""In the logarithm of the activity, on this lattice."""


def simulate(activity: float, rng: Generator) -> Array:
    """(20, 36, 36) occupations on a sheared torus, from a perfect crystal."""
    sites = (np.add.outer(np.arange(SIDE), np.arange(SIDE)) % 3 == rng.integers(3)).astype(np.int8)
    return _heat_bath(sites, activity / (1 + activity), rng)


@kernel()
def _heat_bath(sites: Array, chance: float, rng: Generator) -> Array:
    snapshots = np.empty((SNAPSHOTS, SIDE, SIDE), np.int8)
    for sweep in range(-SETTLE * SWEEPS_BETWEEN, SNAPSHOTS * SWEEPS_BETWEEN):
        for i in range(SIDE):
            for j in range(SIDE):
                below, right = i + 1 - SIDE, j + 1 - SIDE
                behind = sites[i - 1, j] + sites[i, j - 1] + sites[i - 1, j - 1]
                if behind + sites[below, j] + sites[i, right] + sites[below, right] == 0:
                    sites[i, j] = rng.random() < chance
                snapshots[max(sweep, 0) // SWEEPS_BETWEEN, i, j] = sites[i, j]
    return snapshots


def truth(activity: float) -> str | None:
    return agreed(
        "crystal" if np.log(activity / CRITICAL) > shift else "fluid" for shift in (-ROUNDING, ROUNDING)
    )


SYSTEM = System(
    {"activity": (2.0, 50.0, "log")},
    "snapshots",
    simulate,
    truth,
    "Baxter's exact critical activity",
    noisy=True,
)
