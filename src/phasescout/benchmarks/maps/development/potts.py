"""The Potts model on a square torus. Order is one phase for every number of states, and so is disorder."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.system import System

SIDE = 32
SETTLE, SNAPSHOTS, SWEEPS_BETWEEN = 16, 16, 30
"""The first two are in snapshots."""
ROUNDING = 1 / SIDE
"""The share of its temperature over which this lattice rounds the widest transition, that of two states."""


def simulate(temperature: float, states: int, rng: Generator) -> Array:
    """(16, 32, 32): each site's state, from 0. It starts in a ground state, drawn at random."""
    sites = np.full((SIDE, SIDE), rng.integers(states), np.int8)
    return _sweep(sites, int(states), 1 / (1 + np.exp(np.arange(-4, 5) / temperature)), rng)


@kernel()
def _sweep(sites: Array, states: int, acceptance: Array, rng: Generator) -> Array:
    """Each site in turn is offered another state, and takes it by Glauber's rule."""
    snapshots = np.empty((SNAPSHOTS, SIDE, SIDE), np.int8)
    for snapshot in range(-SETTLE, SNAPSHOTS):
        for _ in range(SWEEPS_BETWEEN):
            for i, j in np.ndindex(SIDE, SIDE):
                draw = rng.random() * (states - 1)  # its whole part picks, and its fraction decides
                old, new = sites[i, j], int(draw)
                chance = draw - new
                new += int(new >= old)
                cost = 0
                for other in (
                    sites[i - 1, j],
                    sites[i, j - 1],
                    sites[i + 1 - SIDE, j],
                    sites[i, j + 1 - SIDE],
                ):
                    cost += int(other == old) - int(other == new)
                if chance < acceptance[cost + 4]:
                    sites[i, j] = new
        if snapshot >= 0:
            snapshots[snapshot] = sites
    return snapshots


def truth(temperature: float, states: int) -> str | None:
    reduced = temperature * np.log(1 + np.sqrt(states)) - 1
    if abs(reduced) < ROUNDING:
        return None
    return "ordered" if reduced < 0 else "disordered"


SYSTEM = System(
    {"temperature": (0.3, 1.8), "states": (2, 8, "int")},
    "snapshots",
    simulate,
    truth,
    "Exact: the self-dual point, T = 1 / ln(1 + √q)",
    noisy=True,
)
