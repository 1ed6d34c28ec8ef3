"""What the systems of differential equations share."""

from collections.abc import Callable

import numpy as np
from numba import njit

from phasescout.base.arrays import Array

E_FOLDS = 2.0
"""A deviation that grows or shrinks by fewer in a whole run leaves its stability undecided."""


@njit(inline="always")
def runge_kutta(
    velocity: Callable[[Array, tuple, Array], None],
    start: Array,
    knobs: tuple,
    step: float,
    steps_per_sample: int,
    samples: int,
) -> Array:
    """(samples, variables), from `start` on. `velocity(state, knobs, out)` writes the rates of change."""
    series = np.empty((samples, len(start)))
    state, trial, rate, total = start.copy(), start.copy(), start.copy(), start.copy()
    for sample in range(samples):
        for i in range(len(state)):
            series[sample, i] = state[i]
        for _ in range(steps_per_sample):
            for i in range(len(state)):
                trial[i] = total[i] = state[i]
            for weight, reach in ((1 / 6, 0.5), (1 / 3, 0.5), (1 / 3, 1.0), (1 / 6, 0.0)):
                velocity(trial, knobs, rate)
                for i in range(len(state)):
                    total[i] += weight * step * rate[i]
                    trial[i] = state[i] + reach * step * rate[i]
            state, total = total, state
    return series


def by_growth(rate: float, duration: float, stable: str, unstable: str) -> str | None:
    """The phase in which a small deviation grows at this rate."""
    if abs(rate) * duration < E_FOLDS:
        return None
    return unstable if rate > 0 else stable
