"""Lorenz's (1963) convection model, with σ = 10 and b = 8/3."""

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel

RANGES = {"rho": (0.0, 200.0)}
STEP = 0.005


def simulate(rho: float, *, settle: float = 100.0, samples: int = 3000, interval: float = 0.02) -> Array:
    """(samples, 3): x, y and z every `interval`, after `settle` time units from (1, 1, 1).

    `interval` is rounded to a multiple of the step, 0.005.
    """
    steps = max(1, round(interval / STEP))
    return _integrate(float(rho), round(settle / (steps * STEP)), samples, steps)


@njit(inline="always")
def _velocity(x: float, y: float, z: float, rho: float) -> tuple[float, float, float]:
    return 10.0 * (y - x), x * (rho - z) - y, x * y - 8.0 / 3.0 * z


@kernel(fastmath={"contract"})
def _integrate(rho: float, skipped: int, samples: int, steps_per_sample: int) -> Array:
    series = np.empty((samples, 3))
    x = y = z = 1.0
    for sample in range(-skipped, samples):
        for _ in range(steps_per_sample):
            a = _velocity(x, y, z, rho)
            b = _velocity(x + STEP / 2 * a[0], y + STEP / 2 * a[1], z + STEP / 2 * a[2], rho)
            c = _velocity(x + STEP / 2 * b[0], y + STEP / 2 * b[1], z + STEP / 2 * b[2], rho)
            d = _velocity(x + STEP * c[0], y + STEP * c[1], z + STEP * c[2], rho)
            x += STEP / 6 * (a[0] + 2 * b[0] + 2 * c[0] + d[0])
            y += STEP / 6 * (a[1] + 2 * b[1] + 2 * c[1] + d[1])
            z += STEP / 6 * (a[2] + 2 * b[2] + 2 * c[2] + d[2])
        if sample >= 0:
            series[sample, 0], series[sample, 1], series[sample, 2] = x, y, z
    return series
