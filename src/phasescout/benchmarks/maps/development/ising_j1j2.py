"""Ising's model on the square lattice, frustrated by a coupling J2 along the diagonals."""

from functools import cache
from itertools import product

import numpy as np
from numpy.random import Generator
from scipy.optimize import brentq
from scipy.sparse.linalg import eigsh

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.development._ising import ROUNDING, sample
from phasescout.benchmarks.maps.system import System

WIDTH = 10
CRITICAL_GAP = np.pi / 4
"""2π times the order parameter's scaling dimension, 1/8 in both the Ising and the Ashkin–Teller class."""
FRUSTRATED = -1 / 3
"""The mix J2 / (|J1| + |J2|) at which the ground state turns to stripes, and nothing orders."""
MIXES = np.r_[-1:-0.5:6j, -0.45, -0.4, -0.37, FRUSTRATED, -0.3, -0.27, -0.2:1:7j]


def simulate(J1: float, J2: float, temperature: float, rng: Generator) -> Array:
    return sample(J1, J2, temperature, rng)


def scaled_gap(temperature: float, bonds: Array) -> float:
    """A cylinder's width over its correlation length, from the transfer matrix of its rings of spins."""
    transfer = np.exp((bonds - bonds.max()) / temperature)
    start = np.sqrt(np.arange(len(bonds)))  # of no symmetry, so that it reaches every sector
    second, first = np.sort(np.abs(eigsh(transfer, 2, v0=start, tol=1e-6, return_eigenvectors=False)))
    return WIDTH * np.log(first / second)


@cache
def critical_temperature(mix: float) -> float:
    """In units of |J1| + |J2|."""
    if mix == FRUSTRATED:
        return 0.0
    rings = np.array(list(product((-1.0, 1.0), repeat=WIDTH)))
    turned = np.roll(rings, 1, axis=1)
    within = (rings * turned).sum(axis=1)
    nearest = rings @ rings.T + (within[:, None] + within) / 2
    bonds = (1 - abs(mix)) * nearest + mix * (rings @ turned.T + turned @ rings.T)
    return brentq(lambda temperature: scaled_gap(temperature, bonds) - CRITICAL_GAP, 0.2, 3.0, xtol=2e-3)


def truth(J1: float, J2: float, temperature: float) -> str | None:
    scale = abs(J1) + abs(J2)
    critical = scale * np.interp(J2 / scale, MIXES, [critical_temperature(mix) for mix in MIXES])
    if abs(critical / temperature - 1) < ROUNDING:
        return None
    if temperature > critical:
        return "paramagnet"
    if J2 / scale < FRUSTRATED:
        return "stripes"
    return "ferromagnet" if J1 > 0 else "antiferromagnet"


SYSTEM = System(
    {"J1": (-1.0, 1.0), "J2": (-1.0, 0.4), "temperature": (0.3, 2.5)},
    "field",
    simulate,
    truth,
    "The transfer matrix of a cylinder; stripes for J2 < −|J1|/2 (Jin et al., arXiv:1212.5339)",
    noisy=True,
)
