"""Bosons in an optical lattice, photographed after a time of flight. Energies are in units of the repulsion.

The state is Gutzwiller's mean field, and `hopping` counts all of a site's neighbours.
"""

import numpy as np
from numpy.random import Generator
from scipy.optimize import minimize_scalar

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.system import System

FILLINGS = np.arange(9)
LOWERING = np.diag(np.sqrt(FILLINGS[1:]), 1)
MOMENTA = np.linspace(-1.5, 1.5, 49)
"""In reciprocal lattice vectors."""
COUNTS, DARK_COUNTS, ATOM_NUMBER_NOISE = 200, 5, 0.03
"""The first is at the centre of the picture of one atom a site."""


def _ground_state(chemical_potential: float, hopping: float) -> tuple[float, float]:
    """The atoms on a site: all of them, and those in the condensate."""
    on_site = np.diag(FILLINGS * (FILLINGS - 1) / 2 - chemical_potential * FILLINGS)

    def site(amplitude: float) -> Array:
        return on_site - hopping * amplitude * (LOWERING + LOWERING.T)

    best = minimize_scalar(lambda x: np.linalg.eigvalsh(site(x))[0] + hopping * x**2, bounds=(0, 2.5)).x
    return FILLINGS @ np.linalg.eigh(site(best))[1][:, 0] ** 2, best**2


def simulate(chemical_potential: float, hopping: float, rng: Generator) -> Array:
    """(49, 49) counts: a broad cloud, and the condensate's Bragg peaks."""
    atoms, condensed = _ground_state(chemical_potential, hopping)
    envelope = np.exp(-(MOMENTA**2))
    peaks = np.exp(3 * np.cos(2 * np.pi * MOMENTA)) / np.i0(3) * envelope
    cloud = (atoms - condensed) * np.outer(envelope, envelope) + condensed * np.outer(peaks, peaks)
    return rng.poisson(DARK_COUNTS + COUNTS * rng.normal(1, ATOM_NUMBER_NOISE) * cloud)


def truth(chemical_potential: float, hopping: float) -> str:
    """A Mott state is stable while hopping times its susceptibility is below 1."""
    filling = max(0, int(np.ceil(chemical_potential)))
    adding, removing = filling - chemical_potential, chemical_potential - filling + 1
    if filling == 0:
        return "empty" if hopping < adding else "superfluid"
    stable = hopping * ((filling + 1) * removing + filling * adding) < adding * removing
    return f"Mott insulator of {filling}" if stable else "superfluid"


SYSTEM = System(
    {"chemical_potential": (-0.4, 3.0), "hopping": (0.005, 0.2)},
    "image",
    simulate,
    truth,
    "Exact in the mean field: second-order perturbation theory in the hopping",
    noisy=True,
)
