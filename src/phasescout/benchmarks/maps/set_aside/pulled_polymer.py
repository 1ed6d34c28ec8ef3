"""A directed polymer grafted to a sticky wall, with a force on its free end.

The height steps by ±1 and stays at 0 or above. Each contact gains `adhesion`, and each unit of the end's
height gains `force`, both in units of kT.
"""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.system import System

LINKS, SNAPSHOTS = 512, 32
ROUNDING = 1 / np.sqrt(LINKS)
"""In the adhesion and in the force, for a chain of this length."""


def simulate(adhesion: float, force: float, rng: Generator) -> Array:
    """(32, 512) heights of independent chains, drawn exactly."""
    contacts = np.ones(LINKS + 2)
    contacts[0] = np.exp(adhesion)
    # Row n holds the weight of all ways to finish from each height at link n, shifted by one for the wall.
    weights = np.zeros((LINKS, LINKS + 4))
    ahead = np.exp(force * (np.arange(LINKS + 2) - LINKS / 2))
    for row in weights[::-1]:
        row[1:-1] = contacts * ahead
        ahead = (row[:-2] + row[2:]) / 2
    heights, chains = np.zeros(SNAPSHOTS, int), np.empty((LINKS, SNAPSHOTS), int)
    for link, draws in enumerate(rng.random((LINKS, SNAPSHOTS))):
        down, up = weights[link, heights], weights[link, heights + 2]
        chains[link] = heights = heights + np.where(draws * (down + up) < up, 1, -1)
    return chains.T


def _infinite(adhesion: float, force: float) -> str:
    """The state with the largest weight per link."""
    contact = max(np.exp(adhesion), 2)
    if force > 0 and 2 * np.cosh(force) > contact / np.sqrt(contact - 1):
        return "stretched"
    return "adsorbed" if contact > 2 else "free"


def truth(adhesion: float, force: float) -> str | None:
    return agreed(_infinite(adhesion + shift, force - shift) for shift in (-ROUNDING, ROUNDING))


SYSTEM = System(
    {"adhesion": (0.0, 1.6), "force": (-0.6, 1.0)},
    "snapshots",
    simulate,
    truth,
    "Exact: the free energies of an endless chain",
    noisy=True,
)
