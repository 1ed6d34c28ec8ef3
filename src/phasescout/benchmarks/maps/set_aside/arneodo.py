"""Arneodo, Coullet and Tresser's flow, x‴ + x″ + stiffness × x′ = gain × x − x³.

Mirror twins are one phase.
"""

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._flows import by_growth, runge_kutta
from phasescout.benchmarks.maps.development._orbits import diverges
from phasescout.benchmarks.maps.system import System
from phasescout.benchmarks.search.periods import crests, period

START = np.array([0.5, 0.0, 0.0])
STEP, STEPS_PER_SAMPLE, SAMPLES = 0.04, 3, 4000


def simulate(gain: float, stiffness: float) -> Array:
    """(4000, 3): x and its two derivatives, with the transient."""
    return _integrate(START, (float(gain), float(stiffness)), SAMPLES)


@njit(inline="always")
def _velocity(state: Array, knobs: tuple, out: Array) -> None:
    gain, stiffness = knobs
    out[0], out[1] = state[1], state[2]
    out[2] = gain * state[0] - state[0] ** 3 - stiffness * state[1] - state[2]


@kernel()
def _integrate(start: Array, knobs: tuple, samples: int) -> Array:
    return runge_kutta(_velocity, start, knobs, STEP, STEPS_PER_SAMPLE, samples)


def truth(gain: float, stiffness: float) -> str | None:
    knobs, duration = (float(gain), float(stiffness)), SAMPLES * STEPS_PER_SAMPLE * STEP / 2
    place, restoring = ("rest at the origin", -gain) if gain < 0 else ("rest off centre", 2 * gain)
    if (
        rest := by_growth(np.roots([1, 1, stiffness, restoring]).real.max(), duration, place, "moves")
    ) != "moves":
        return rest
    orbit = _integrate(START, knobs, 4 * SAMPLES)[-SAMPLES:]
    if diverges(lambda state, samples: _integrate(state, knobs, samples), orbit[-1], SAMPLES):
        return "chaos"
    loops = period(crests(orbit[:, 2], 0) / np.ptp(orbit[:, 2]))
    return f"period {loops}" if loops else None


SYSTEM = System(
    {"gain": (-0.6, 3.9), "stiffness": (3.3, 3.9)},
    "series",
    simulate,
    truth,
    "Linear stability; then the parting of two orbits and a Poincaré section, in a run four times as long",
    noisy=False,
)
