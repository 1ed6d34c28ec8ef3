"""A binary alloy with a melt and two crystals, each an ideal solution. Energies are in J/mol."""

from itertools import combinations

import numpy as np
from scipy.constants import R
from scipy.special import expit

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.system import System

NAMES = ("α", "β", "melt")
ENTHALPIES = np.array([[0, 10_000], [11_000, 0], [10_000, 9_000]])
ENTROPIES = np.array([[0, 0], [0, 0], [10, 10]])
VOLUMES = np.array([[10.0, 11.5], [10.4, 12.0], [10.6, 12.5]])
"""Each is (phase, element). The pure elements melt at 1000 K and 900 K."""
SCATTERING = np.array([1.0, 1.6])


def _energies(temperature: float) -> Array:
    """Of the pure elements in each phase, over RT."""
    return (ENTHALPIES - temperature * ENTROPIES) / (R * temperature)


def simulate(composition: float, temperature: float) -> Array:
    """The enthalpy, the molar volume, and the X-ray intensities of the two crystals and of the melt."""
    first, second = _energies(temperature).T

    def stable(potential: float) -> tuple[int, float]:
        phase = int(np.logaddexp(-first, potential - second).argmax())
        return phase, expit(potential + first[phase] - second[phase])

    low, high = -20.0, 20.0
    for _ in range(45):
        middle = (low + high) / 2
        low, high = (middle, high) if stable(middle)[1] < composition else (low, middle)
    (_, poor), (_, rich) = ends = stable(low), stable(high)
    lever = (composition - poor) / (rich - poor)
    readings = np.zeros(5)
    for (phase, share), amount in zip(ends, (1 - lever, lever), strict=True):
        atoms = np.array([1 - share, share])
        readings[:2] += amount * np.array([ENTHALPIES[phase] @ atoms, VOLUMES[phase] @ atoms])
        readings[2 + phase] += amount * (SCATTERING @ atoms) ** 2
    return readings


def truth(composition: float, temperature: float) -> str:
    """The lowest of the three phases' Gibbs energies and of their common tangents."""
    energies, atoms = _energies(temperature), np.array([1 - composition, composition])
    options = dict(zip(NAMES, (energies + np.log(atoms)) @ atoms, strict=True))
    for one, other in combinations(range(3), 2):
        partition = np.exp(energies[one] - energies[other])
        share = (1 - partition[0]) / (partition[1] - partition[0])
        if 0 < share < 1 and (share - composition) * (share * partition[1] - composition) < 0:
            options[f"{NAMES[one]} + {NAMES[other]}"] = (energies[one] + np.log([1 - share, share])) @ atoms
    return min(options, key=options.__getitem__)


SYSTEM = System(
    {"composition": (0.01, 0.99), "temperature": (500.0, 1050.0)},
    "vector",
    simulate,
    truth,
    "Exact: the common tangents of ideal solutions",
    noisy=False,
)
