"""Free fermions in one band of a rectangular lattice, imaged in momentum. The sea changes its topology.

ε = −2 cos kx − 2 t cos ky − 4 t′ cos kx cos ky, where t is `sideways` and t′ is `diagonal`.
"""

import numpy as np
from numpy.random import Generator
from scipy.special import expit

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.system import System

PIXELS, TEMPERATURE, ATOMS, BACKGROUND = 64, 0.02, 40, 2
"""The last two are mean counts in a pixel."""
SEAS = ("empty", "electron pocket", "open sheets", "hole pocket", "full")


def _band(across: Array, sideways: float, diagonal: float) -> Array:
    """The energies on a square grid, from the cosines of the momenta along one side."""
    return -2 * across - 2 * (sideways + 2 * diagonal * across) * across[:, None]


def simulate(chemical_potential: float, sideways: float, diagonal: float, rng: Generator) -> Array:
    """(64, 64) counts over the Brillouin zone."""
    energies = _band(np.cos(np.linspace(-np.pi, np.pi, PIXELS, endpoint=False)), sideways, diagonal)
    return rng.poisson(BACKGROUND + ATOMS * expit((chemical_potential - energies) / TEMPERATURE))


def truth(chemical_potential: float, sideways: float, diagonal: float) -> str | None:
    """The band is stationary only at the zone's centre, edges and corner."""
    depths = chemical_potential - _band(np.array([1, -1]), sideways, diagonal)
    return agreed(SEAS[np.count_nonzero(depths > shift * TEMPERATURE)] for shift in (-2, 2))


SYSTEM = System(
    {"chemical_potential": (-4.2, 4.2), "sideways": (0.3, 0.8), "diagonal": (-0.1, 0.1)},
    "image",
    simulate,
    truth,
    "Exact: Lifshitz transitions at the band's edges and saddles",
    noisy=True,
)
