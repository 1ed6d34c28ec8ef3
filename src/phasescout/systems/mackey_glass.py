"""The delay equation of Mackey and Glass (1977): x' = 0.2 y / (1 + y^n) − 0.1 x, with y = x(t − delay)."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel

RANGES = {"delay": (2.0, 30.0), "steepness": (4.0, 12.0)}
PRODUCTION, DECAY = 0.2, 0.1
STEPS_PER_DELAY = 32


def simulate(delay: float, steepness: float, *, settle: float = 3000.0, samples: int = 3000) -> Array:
    """(samples,): x once per time unit, after `settle` time units from a history of 1/2."""
    step = delay / STEPS_PER_DELAY
    x = integrate(float(delay), float(steepness), int((settle + samples) / step) + 2)
    return np.interp(settle + np.arange(samples), step * np.arange(len(x)), x)


@kernel()
def integrate(delay: float, steepness: float, steps: int) -> Array:
    """x at times 0, delay/32, ... The decay is exact, and the production follows Simpson's rule."""
    step = delay / STEPS_PER_DELAY
    half_decay = np.exp(-DECAY * step / 2)
    x = np.full(STEPS_PER_DELAY + steps, 0.5)
    slope = np.zeros(len(x))
    before = PRODUCTION * 0.5 / (1 + 0.5**steepness)
    for now in range(STEPS_PER_DELAY, len(x) - 1):
        then = now - STEPS_PER_DELAY
        slope[now] = before - DECAY * x[now]
        # Hermite interpolation; the history is flat, though x leaves it at a slope.
        bend = step / 8 * (slope[then] - slope[then + 1]) if then >= STEPS_PER_DELAY else 0.0
        halfway = (x[then] + x[then + 1]) / 2 + bend
        middle = PRODUCTION * halfway / (1 + halfway**steepness)
        after = PRODUCTION * x[then + 1] / (1 + x[then + 1] ** steepness)
        x[now + 1] = half_decay**2 * x[now] + step / 6 * (
            half_decay**2 * before + 4 * half_decay * middle + after
        )
        before = after
    return x[STEPS_PER_DELAY:]
