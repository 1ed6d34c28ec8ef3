"""May and Leonard's three competitors: x_i' = x_i (1 − x_i − α x_(i+1) − β x_(i+2)).

The three possible winners are one phase. So are the cycle's two directions, which a swap of species relates.
"""

import numpy as np
from numba import njit
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._flows import by_growth, runge_kutta
from phasescout.benchmarks.maps.system import System

STEP, STEPS_PER_SAMPLE, SAMPLES = 0.25, 2, 3000
DURATION = STEP * STEPS_PER_SAMPLE * SAMPLES


def simulate(alpha: float, beta: float, rng: Generator) -> Array:
    """(3000, 3): the populations, from a random start."""
    return np.exp(_integrate(np.log(rng.uniform(0.1, 0.5, 3)), float(alpha), float(beta)))


@njit(inline="always")
def _velocity(logarithms: Array, knobs: tuple, out: Array) -> None:
    """In logarithms, since on the cycle a population returns from below the smallest float."""
    alpha, beta = knobs
    x, y, z = np.exp(logarithms[0]), np.exp(logarithms[1]), np.exp(logarithms[2])
    out[0] = 1 - x - alpha * y - beta * z
    out[1] = 1 - y - alpha * z - beta * x
    out[2] = 1 - z - alpha * x - beta * y


@kernel()
def _integrate(start: Array, alpha: float, beta: float) -> Array:
    return runge_kutta(_velocity, start, (alpha, beta), STEP, STEPS_PER_SAMPLE, SAMPLES)


def truth(alpha: float, beta: float) -> str | None:
    spiral = (alpha + beta - 2) / (2 * (1 + alpha + beta))  # away from equal populations
    invasion = 1 - min(alpha, beta)  # of a species that is alone
    phase = by_growth(spiral, DURATION, "coexistence", "exclusion")
    return (
        by_growth(invasion, DURATION, "one winner", "heteroclinic cycle") if phase == "exclusion" else phase
    )


SYSTEM = System(
    {"alpha": (0.0, 2.2), "beta": (0.0, 2.2)},
    "series",
    simulate,
    truth,
    "Linear stability: coexistence for α + β < 2, one winner for α, β > 1, and else no stable equilibrium",
    noisy=False,
)
