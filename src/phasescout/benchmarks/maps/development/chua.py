"""Chua's circuit, with the diode of the dysts collection. Mirror twins are one phase."""

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._flows import by_growth, runge_kutta
from phasescout.benchmarks.maps.development._orbits import diverges
from phasescout.benchmarks.maps.system import System
from phasescout.benchmarks.search.periods import crests, period

INNER, OUTER = -8 / 7, -5 / 7
"""The diode's slopes."""
REST = (OUTER - INNER) / (OUTER + 1)
START = np.array([REST + 0.1, 0, -REST])
STEP, STEPS_PER_SAMPLE, SAMPLES = 0.02, 6, 5000


def simulate(alpha: float, beta: float) -> Array:
    """(5000, 3): two voltages and a current, with the transient."""
    return _integrate(START, (float(alpha), float(beta)), SAMPLES)


@njit(inline="always", error_model="numpy")
def _velocity(state: Array, knobs: tuple, out: Array) -> None:
    alpha, beta = knobs
    x, y, z = state[0], state[1], state[2]
    out[0] = alpha * (y - x - OUTER * x - (INNER - OUTER) * min(max(x, -1.0), 1.0))
    out[1] = x - y + z
    out[2] = -beta * y


@kernel(error_model="numpy")
def _integrate(start: Array, knobs: tuple, samples: int) -> Array:
    return runge_kutta(_velocity, start, knobs, STEP, STEPS_PER_SAMPLE, samples)


def truth(alpha: float, beta: float) -> str | None:
    knobs = float(alpha), float(beta)
    outer = np.array([[-alpha * (1 + OUTER), alpha, 0], [1, -1, 1], [0, -beta, 0]])
    rest = by_growth(
        np.linalg.eigvals(outer).real.max(), SAMPLES * STEPS_PER_SAMPLE * STEP / 2, "rest", "moves"
    )
    if rest != "moves":
        return rest
    orbit = _integrate(START, knobs, 4 * SAMPLES)[-SAMPLES:]
    scrolls = "double scroll" if orbit[:, 0].min() < -REST and orbit[:, 0].max() > REST else "one scroll"
    if diverges(lambda state, samples: _integrate(state, knobs, samples), orbit[-1], SAMPLES):
        return f"chaos, {scrolls}"
    loops = period(crests(orbit[:, 1], 0) / (4 * np.ptp(orbit[:, 1])))
    return f"period {loops}, {scrolls}" if loops else None


SYSTEM = System(
    {"alpha": (6.5, 10.5), "beta": (14.3, 17.0)},
    "series",
    simulate,
    truth,
    "Linear stability; then the parting of two orbits and a Poincaré section, in a run four times as long",
    noisy=False,
)
