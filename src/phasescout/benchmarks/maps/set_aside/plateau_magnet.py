"""The classical easy-axis antiferromagnet on a triangular lattice in a field, at zero temperature.

H = Σ (Sx Sx' + Sy Sy' + anisotropy × Sz Sz') − field × Σ Sz. The spins of its three sublattices form a Y,
lock as up, up, down on a plateau of one third, form a V, and saturate, as Miyashita found.
"""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.system import System

START = np.array([0.5, -0.9, 2.9])
"""The angles from the field. The ground states lie in a plane through it."""
STEP, STEPS = 0.15, 20000


def simulate(field: float, anisotropy: float) -> Array:
    """After relaxing: the energy of a spin, the magnetisation, and the Bragg intensities along and across
    the field."""
    angles = _relax(START.copy(), float(field), float(anisotropy))
    along, across = np.cos(angles), np.sin(angles)
    energy = across @ np.roll(across, 1) + anisotropy * along @ np.roll(along, 1) - field * along.mean()
    return np.array([energy, along.mean(), along.var(), across.var()])


@kernel()
def _relax(angles: Array, field: float, anisotropy: float) -> Array:
    along, across = np.cos(angles), np.sin(angles)
    for _ in range(STEPS):
        for i in range(3):
            pull_along = field / 3 - anisotropy * (along[i - 1] + along[i - 2])
            pull_across = -across[i - 1] - across[i - 2]
            angles[i] += STEP * (pull_across * along[i] - pull_along * across[i])
            along[i], across[i] = np.cos(angles[i]), np.sin(angles[i])
    return angles


def truth(field: float, anisotropy: float) -> str:
    plateau_end = anisotropy - 0.5 + np.sqrt(anisotropy**2 + anisotropy - 1.75)
    passed = np.searchsorted([1, plateau_end, 2 * anisotropy + 1], field / 3)
    return ("Y", "plateau", "V", "saturated")[passed]


SYSTEM = System(
    {"field": (0.3, 17.0), "anisotropy": (1.1, 2.0)},
    "vector",
    simulate,
    truth,
    "Exact: the fields at which the two collinear states lose their stability",
    noisy=False,
)
