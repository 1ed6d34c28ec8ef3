"""Flory and Stockmayer's polycondensation: monomers with two or three A groups react with ones with two Bs.

`branching` is the share of the A groups on three-armed monomers, `ratio` is the number of Bs for each A,
and `conversion` is the share of the Bs that have reacted.
"""

import numpy as np
from numpy.random import Generator
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.system import System

GROUPS = 30000
"""Of kind A."""
ROUNDING = GROUPS ** (-1 / 3)
"""The critical window of a random graph, in its branching number."""


def simulate(conversion: float, ratio: float, branching: float, rng: Generator) -> Array:
    """The largest molecule's share of the mass, the others' mean size by number and by weight, and the
    rings for each monomer."""
    forks, linkers = int(branching * GROUPS / 3), int(ratio * GROUPS / 2)
    arms = np.repeat([3, 2], [forks, (GROUPS - 3 * forks) // 2])
    monomers, bonds = len(arms) + linkers, int(conversion * 2 * linkers)
    a_ends = rng.permutation(np.repeat(np.arange(len(arms)), arms))[:bonds]
    b_ends = len(arms) + rng.permutation(2 * linkers)[: len(a_ends)] // 2
    network = coo_array((np.ones(len(a_ends)), (a_ends, b_ends)), shape=(monomers, monomers))
    sizes = np.sort(np.bincount(connected_components(network, directed=False)[1]))
    rings, others = len(a_ends) - monomers + len(sizes), sizes[:-1]
    return np.array([sizes[-1] / monomers, others.mean(), (others**2).sum() / others.sum(), rings / monomers])


def truth(conversion: float, ratio: float, branching: float) -> str | None:
    onward = ratio * conversion**2 * (1 + branching)
    return agreed("gel" if onward > 1 + shift else "sol" for shift in (-ROUNDING, ROUNDING))


SYSTEM = System(
    {"conversion": (0.65, 0.98), "ratio": (0.75, 1.0), "branching": (0.3, 1.0)},
    "vector",
    simulate,
    truth,
    "Flory and Stockmayer's gel point",
    noisy=True,
)
