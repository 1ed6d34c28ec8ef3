"""Elementary functions as series. Unlike calls to the C library, they run in a CPU's vector lanes."""

import math

from numba import njit

SINE = tuple((-1) ** k / math.factorial(2 * k + 1) for k in range(14))
EXPONENTIAL = tuple((-1) ** k / math.factorial(k) for k in range(14))
AREA_TANGENT = tuple(1 / (2 * k + 1) for k in range(14))


@njit(fastmath={"contract"})
def polynomial(c: tuple[float, ...], x: float) -> float:
    """Of degree 13, by Estrin's scheme, whose terms do not wait for each other."""
    x2 = x * x
    x4 = x2 * x2
    low = (c[0] + c[1] * x + x2 * (c[2] + c[3] * x)) + x4 * (c[4] + c[5] * x + x2 * (c[6] + c[7] * x))
    high = (c[8] + c[9] * x + x2 * (c[10] + c[11] * x)) + x4 * (c[12] + c[13] * x)
    return low + (x4 * x4) * high


@njit(fastmath={"contract"})
def sine(angle: float) -> float:
    """For angles within ±π."""
    return angle * polynomial(SINE, angle * angle)


@njit(fastmath={"contract"})
def decay(x: float) -> float:
    """exp(-x) for x ≥ 0, levelling off at exp(-48)."""
    value = polynomial(EXPONENTIAL, min(x, 48.0) / 32)
    for _ in range(5):
        value *= value
    return value


@njit(error_model="numpy")
def log_one_plus(x: float) -> float:
    """For x from 0 to 1."""
    ratio = x / (2 + x)
    return 2 * ratio * polynomial(AREA_TANGENT, ratio * ratio)
