"""Cars on a ring: v' = sensitivity (V(gap) − v) + anticipation (v_ahead − v), V = tanh(gap − 2) + tanh 2.

Sparse and dense even flow are joined smoothly at high sensitivity, so they are one phase.
"""

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._flows import by_growth, runge_kutta
from phasescout.benchmarks.maps.system import System

CARS, STEP, STEPS_PER_FRAME, SETTLE, FRAMES = 12, 0.25, 4, 1200, 256
NUDGE = 0.02
"""The first displacement of the cars, in the longest wave."""


def simulate(headway: float, sensitivity: float, anticipation: float) -> Array:
    """(256, 12, 3): x, y and heading, after the transient."""
    order = np.arange(CARS)
    places = headway * order + NUDGE * np.sin(2 * np.pi * order / CARS)
    start = np.append(places, np.full(CARS, np.tanh(headway - 2) + np.tanh(2)))
    radius = headway * CARS / (2 * np.pi)
    angles = _drive(start, (headway * CARS, float(sensitivity), float(anticipation)))[SETTLE:, :CARS] / radius
    return np.stack(
        [radius * np.cos(angles), radius * np.sin(angles), (angles + np.pi / 2) % (2 * np.pi)], -1
    )


@njit(inline="always", error_model="numpy")
def _velocity(state: Array, knobs: tuple, out: Array) -> None:
    road, sensitivity, anticipation = knobs
    for car in range(CARS):
        ahead, speed = (car + 1) % CARS, state[CARS + car]
        gap = state[ahead] - state[car] + road * (ahead == 0)
        wanted = 1 - 2 / (1 + np.exp(2 * gap - 4)) + np.tanh(2)
        out[car] = speed
        out[CARS + car] = sensitivity * (wanted - speed) + anticipation * (state[CARS + ahead] - speed)


@kernel(error_model="numpy")
def _drive(start: Array, knobs: tuple) -> Array:
    return runge_kutta(_velocity, start, knobs, STEP, STEPS_PER_FRAME, SETTLE + FRAMES)


def truth(headway: float, sensitivity: float, anticipation: float) -> str | None:
    """By the growth rate of the longest wave, which is the first to grow."""
    difference, slope = np.expm1(2j * np.pi / CARS), np.cosh(headway - 2) ** -2
    rates = np.roots([1, sensitivity - anticipation * difference, -sensitivity * slope * difference])
    return by_growth(rates.real.max(), SETTLE * STEPS_PER_FRAME * STEP / 2, "even flow", "stop and go")


SYSTEM = System(
    {"headway": (1.0, 3.0), "sensitivity": (0.8, 2.0), "anticipation": (0.0, 0.2)},
    "particles",
    simulate,
    truth,
    "Exact: the linear stability of even flow on the ring",
    noisy=False,
)
