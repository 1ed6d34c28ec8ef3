"""Rosenzweig and MacArthur's predator and prey: x' = x(1 − x/K) − xy/(1 + x), y' = xy/(1 + x) − my."""

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._flows import by_growth, runge_kutta
from phasescout.benchmarks.maps.system import System

STEP, STEPS_PER_SAMPLE, SAMPLES = 0.125, 4, 3000
DURATION = STEP * STEPS_PER_SAMPLE * SAMPLES


def simulate(capacity: float, mortality: float) -> Array:
    """(3000, 2): prey and predators, with the transient."""
    return np.exp(_integrate(float(capacity), float(mortality)))


@njit(inline="always")
def _velocity(logarithms: Array, knobs: tuple, out: Array) -> None:
    """In logarithms, since a large cycle passes very close to zero."""
    capacity, mortality = knobs
    prey, predators = np.exp(logarithms[0]), np.exp(logarithms[1])
    out[0] = 1 - prey / capacity - predators / (1 + prey)
    out[1] = prey / (1 + prey) - mortality


@kernel()
def _integrate(capacity: float, mortality: float) -> Array:
    start = np.log(np.array([0.5, 0.5]))
    return runge_kutta(_velocity, start, (capacity, mortality), STEP, STEPS_PER_SAMPLE, SAMPLES)


def truth(capacity: float, mortality: float) -> str | None:
    prey = mortality / (1 - mortality)  # at which predators break even
    if capacity < 1 + prey:  # well short of the Hopf line
        invasion = capacity / (1 + capacity) - mortality
        return by_growth(invasion, DURATION, "predator extinct", "coexistence")
    trace = mortality * (capacity - 1 - 2 * prey) / capacity
    return by_growth(trace / 2, DURATION, "coexistence", "cycle")


SYSTEM = System(
    {"capacity": (0.2, 7.0), "mortality": (0.15, 0.9)},
    "series",
    simulate,
    truth,
    "Linear stability: with x = m/(1 − m), predators invade at K = x, and cycle from K = 1 + 2x",
    noisy=False,
)
