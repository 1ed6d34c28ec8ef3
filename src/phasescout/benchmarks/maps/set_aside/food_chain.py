"""A nutrient, algae, grazers and predators in a chemostat. Richer water carries a longer chain.

N' = D (supply − N) − N x_1 and x_i' = x_i (efficiency × x_(i−1) − D − x_(i+1)), where D is the dilution.
"""

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._flows import by_growth, runge_kutta
from phasescout.benchmarks.maps.system import System

STEP, STEPS_PER_SAMPLE, SAMPLES = 0.05, 20, 1500
INOCULUM = 0.1
CHAINS = ("washout", "algae", "algae and grazers", "three levels")


def simulate(supply: float, dilution: float, efficiency: float) -> Array:
    """(1500, 4): the nutrient and the three levels, from the inoculation on."""
    start = np.array([supply, INOCULUM, INOCULUM, INOCULUM])
    return _integrate(start, (float(supply), float(dilution), float(efficiency)))


@njit(inline="always")
def _velocity(state: Array, knobs: tuple, out: Array) -> None:
    supply, dilution, efficiency = knobs
    out[0] = dilution * (supply - state[0]) - state[0] * state[1]
    for level in range(1, 4):
        eaten = state[level + 1] if level < 3 else 0.0
        out[level] = state[level] * (efficiency * state[level - 1] - dilution - eaten)


@kernel()
def _integrate(start: Array, knobs: tuple) -> Array:
    return runge_kutta(_velocity, start, knobs, STEP, STEPS_PER_SAMPLE, SAMPLES)


def truth(supply: float, dilution: float, efficiency: float) -> str | None:
    # The top level's density at the equilibrium of each chain, on which the next level would feed.
    tops = (supply, efficiency * supply - dilution, efficiency**2 * supply / (1 + efficiency) - dilution)
    for chain, top in zip(CHAINS, tops, strict=False):
        fate = by_growth(efficiency * top - dilution, SAMPLES * STEPS_PER_SAMPLE * STEP / 2, chain, "invaded")
        if fate != "invaded":
            return fate
    return CHAINS[-1]


SYSTEM = System(
    {"supply": (0.15, 15.0, "log"), "dilution": (0.1, 0.4), "efficiency": (0.3, 0.7)},
    "series",
    simulate,
    truth,
    "Exact: the rate at which each level invades the chain below it",
    noisy=False,
)
