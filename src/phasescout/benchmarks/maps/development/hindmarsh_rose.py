"""The Hindmarsh–Rose neuron, in the form and with the constants of the dysts collection.

It fires in mixed modes: each further small loop between two spikes is a jump, and so a new phase.
"""

import numpy as np
from numba import njit
from scipy.optimize import brentq
from scipy.signal import find_peaks

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._flows import by_growth, runge_kutta
from phasescout.benchmarks.maps.development._orbits import diverges
from phasescout.benchmarks.maps.system import System
from phasescout.benchmarks.search.periods import crests, period

CUBIC, FAST = 0.49, 0.03
START = np.array([0.03, -0.02, 0.04])
STEP, STEPS_PER_SAMPLE, SAMPLES = 0.01, 4, 6000
SPIKE = 1.0
"""Spikes rise above 1.4 and small loops stay under 0.5, but for canards in bands too thin to meet."""


def simulate(drive: float, slow: float) -> Array:
    """(6000, 3): the voltage and two currents, with the transient."""
    return _integrate(START, (float(drive), float(slow)), SAMPLES)


@njit(inline="always", error_model="numpy")
def _velocity(state: Array, knobs: tuple, out: Array) -> None:
    drive, slow = knobs
    x, y, z = state[0], state[1], state[2]
    out[0] = (y - CUBIC * x**3 + x**2 + z) / FAST - x
    out[1] = z - CUBIC * x**3
    out[2] = (drive - x - z) / slow


@kernel(error_model="numpy")
def _integrate(start: Array, knobs: tuple, samples: int) -> Array:
    return runge_kutta(_velocity, start, knobs, STEP, STEPS_PER_SAMPLE, samples)


def truth(drive: float, slow: float) -> str | None:
    knobs = float(drive), float(slow)
    rest = brentq(lambda x: x + CUBIC * x**3 - drive, 0, 1)
    bend = 3 * CUBIC * rest**2
    jacobian = [[(2 * rest - bend) / FAST - 1, 1 / FAST, 1 / FAST], [-bend, 0, 1], [-1 / slow, 0, -1 / slow]]
    duration = SAMPLES * STEPS_PER_SAMPLE * STEP / 2
    state = by_growth(np.linalg.eigvals(jacobian).real.max(), duration, "rest", "moves")
    if state != "moves":
        return state
    orbit = _integrate(START, knobs, 3 * SAMPLES)[-SAMPLES:]
    if diverges(lambda state, samples: _integrate(state, knobs, samples), orbit[-1], SAMPLES // 2):
        return "chaos" if orbit[:, 0].max() > SPIKE else "chaos below threshold"
    tops = orbit[find_peaks(orbit[:, 0])[0], 0]
    if tops.max() < SPIKE:
        loops = period(crests(orbit[:, 0], rest))
        return f"period {loops} below threshold" if loops else None
    between = np.unique(np.diff(np.flatnonzero(tops > SPIKE)) - 1)
    return f"{between[0]} loops between spikes" if len(between) == 1 else None


SYSTEM = System(
    {"drive": (0.025, 0.07), "slow": (0.3, 1.1)},
    "series",
    simulate,
    truth,
    "Linear stability; then the parting of two orbits and a Poincaré section, in a run three times as long",
    noisy=False,
)
