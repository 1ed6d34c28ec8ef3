"""Rössler's (1976) flow: rest, a limit cycle, period doubling and spiral chaos."""

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel

RANGES = {"a": (0.0, 0.3), "b": (0.2, 2.0), "c": (2.0, 8.0)}
STEP = 0.05
STEPS_PER_SAMPLE = 4


def simulate(a: float, b: float, c: float, *, settle: float = 800.0, samples: int = 2000) -> Array:
    """(samples, 3): x, y and z every 0.2 time units, after `settle` time units from (1, 1, 0)."""
    return _integrate(float(a), float(b), float(c), round(settle / (STEP * STEPS_PER_SAMPLE)), samples)


@njit(inline="always")
def _velocity(x: float, y: float, z: float, a: float, b: float, c: float) -> tuple[float, float, float]:
    return -y - z, x + a * y, b + z * (x - c)


@kernel(fastmath={"contract"})
def _integrate(a: float, b: float, c: float, skipped: int, samples: int) -> Array:
    series = np.empty((samples, 3))
    x, y, z = 1.0, 1.0, 0.0
    for sample in range(-skipped, samples):
        for _ in range(STEPS_PER_SAMPLE):
            p = _velocity(x, y, z, a, b, c)
            q = _velocity(x + STEP / 2 * p[0], y + STEP / 2 * p[1], z + STEP / 2 * p[2], a, b, c)
            r = _velocity(x + STEP / 2 * q[0], y + STEP / 2 * q[1], z + STEP / 2 * q[2], a, b, c)
            s = _velocity(x + STEP * r[0], y + STEP * r[1], z + STEP * r[2], a, b, c)
            x += STEP / 6 * (p[0] + 2 * q[0] + 2 * r[0] + s[0])
            y += STEP / 6 * (p[1] + 2 * q[1] + 2 * r[1] + s[1])
            z += STEP / 6 * (p[2] + 2 * q[2] + 2 * r[2] + s[2])
        if sample >= 0:
            series[sample, 0], series[sample, 1], series[sample, 2] = x, y, z
    return series
