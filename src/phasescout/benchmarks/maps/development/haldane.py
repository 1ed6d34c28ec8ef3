"""Haldane's insulator on the honeycomb lattice, seen by the gap between its two bands.

The gap closes, with a kink, only on the boundaries. The nearest neighbours' hopping is 1.
"""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.system import System

PATH = np.outer(2 * np.pi * np.arange(24) / 24, [1, 1])
"""From Γ through K, M and K′ towards the next Γ, as the phases gained along two lattice vectors."""
NOISE = 0.01


def bloch_vector(momenta: Array, mass: float, hopping: float, flux: float) -> Array:
    """(..., 3): the Hamiltonian's coefficients of Pauli's matrices."""
    first, second = momenta[..., 0], momenta[..., 1]
    nearest = 1 + np.exp(1j * first) + np.exp(-1j * second)
    circulation = np.sin(first) + np.sin(second) - np.sin(first + second)
    return np.stack([nearest.real, nearest.imag, mass - 2 * hopping * np.sin(flux) * circulation], axis=-1)


def simulate(mass: float, hopping: float, flux: float, rng: Generator) -> Array:
    """(24,): readings of the gap along the path. `hopping` is to second neighbours, with the phase `flux`."""
    return rng.normal(2 * np.linalg.norm(bloch_vector(PATH, mass, hopping, flux), axis=-1), NOISE)


def truth(mass: float, hopping: float, flux: float) -> str | None:
    inversion = 3 * np.sqrt(3) * hopping * abs(np.sin(flux)) - mass
    if 2 * abs(inversion) < NOISE:
        return None
    if inversion < 0:
        return "trivial"
    return "inverted at K" if flux > 0 else "inverted at K′"


SYSTEM = System(
    {"mass": (0.0, 1.0), "hopping": (0.0, 1 / 3), "flux": (-np.pi, np.pi)},
    "vector",
    simulate,
    truth,
    "Exact: the Chern number is ±1 for M < 3√3 t2 |sin φ|, and else 0",
    noisy=True,
)
