"""Elowitz and Leibler's ring of three genes: m_i' = α/(1 + p_(i−1)^n) − m_i, p_i' = β (m_i − p_i)."""

import numpy as np
from numba import njit
from numpy.random import Generator
from scipy.optimize import brentq

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._flows import by_growth, runge_kutta
from phasescout.benchmarks.maps.system import System

STEP, STEPS_PER_SAMPLE, SAMPLES = 0.025, 16, 1500
DURATION = STEP * STEPS_PER_SAMPLE * SAMPLES
NOISE = 0.03
"""The relative error of each reading."""


def simulate(alpha: float, beta: float, hill: float, rng: Generator) -> Array:
    """(1500, 3): readings of the proteins, with the transient."""
    proteins = _integrate(float(alpha), float(beta), float(hill))[:, 3:]
    return proteins * rng.lognormal(0, NOISE, proteins.shape)


@njit(inline="always")
def _velocity(state: Array, knobs: tuple, out: Array) -> None:
    alpha, beta, hill = knobs
    for gene in range(3):
        out[gene] = alpha / (1 + abs(state[3 + (gene + 2) % 3]) ** hill) - state[gene]
        out[3 + gene] = beta * (state[gene] - state[3 + gene])


@kernel()
def _integrate(alpha: float, beta: float, hill: float) -> Array:
    start = np.array([1.0, 2.0, 4.0, 1.0, 2.0, 4.0])
    return runge_kutta(_velocity, start, (alpha, beta, hill), STEP, STEPS_PER_SAMPLE, SAMPLES)


def truth(alpha: float, beta: float, hill: float) -> str | None:
    level = brentq(lambda protein: protein * (1 + protein**hill) - alpha, 0, alpha)
    slope = -hill * level**hill / (1 + level**hill)
    same, previous = np.eye(3), np.roll(np.eye(3), 1, axis=0)
    jacobian = np.block([[-same, slope * previous], [beta * same, -beta * same]])
    return by_growth(np.linalg.eigvals(jacobian).real.max(), DURATION, "steady", "oscillating")


SYSTEM = System(
    {"alpha": (1.0, 1000.0, "log"), "beta": (0.1, 100.0, "log"), "hill": (1.0, 4.0)},
    "series",
    simulate,
    truth,
    "Linear stability of the one equilibrium",
    noisy=True,
)
