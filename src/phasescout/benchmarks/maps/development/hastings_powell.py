"""Hastings and Powell's food chain of three species.

A period is counted in cycles of the top predator's strongest frequency. Periods above four are one phase,
and so are orbits of one period that differ in the number of the prey's fast loops.
"""

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._flows import runge_kutta
from phasescout.benchmarks.maps.system import System
from phasescout.benchmarks.search.periods import crests, loops_per_period, period_name

STEP, STEPS_PER_SAMPLE = 0.25, 6
START = np.array([0.8, 0.2, 8.0])
STILL = 1e-3
"""A swing of the top predator, whose cycles swing by about 1."""


def simulate(saturation: float, mortality: float) -> Array:
    """(6000, 3): prey, predator and top predator, with the transient."""
    return integrate(START, float(saturation), float(mortality), 6000)


@njit(inline="always", error_model="numpy")
def _velocity(state: Array, knobs: tuple, out: Array) -> None:
    saturation, mortality = knobs
    prey, predator, top = state[0], state[1], state[2]
    grazing = 5 * prey * predator / (1 + saturation * prey)
    hunting = 0.1 * predator * top / (1 + 2 * predator)
    out[0] = prey * (1 - prey) - grazing
    out[1] = grazing - hunting - 0.4 * predator
    out[2] = hunting - mortality * top


@kernel(error_model="numpy")
def integrate(start: Array, saturation: float, mortality: float, samples: int) -> Array:
    return runge_kutta(_velocity, start, (saturation, mortality), STEP, STEPS_PER_SAMPLE, samples)


def truth(saturation: float, mortality: float) -> str:
    top = integrate(START, float(saturation), float(mortality), 24_000)[-6000:, 2]
    if top.max() < STILL:
        return "top predator extinct"
    if np.ptp(top) < STILL:
        return "rest"
    level = top.mean()
    cycles = np.abs(np.fft.rfft(top - level)).argmax()
    loops = loops_per_period(top, level)
    return period_name(loops and max(1, round(loops * cycles / (len(crests(top, level)) + 1))))


SYSTEM = System(
    {"saturation": (2.0, 6.2), "mortality": (0.007, 0.014)},
    "series",
    simulate,
    truth,
    "Returns to a Poincaré section at the end of a run four times as long",
    noisy=False,
)
