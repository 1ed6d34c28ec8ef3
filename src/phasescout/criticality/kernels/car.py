"""One move of the mountain car, and what its sensors make of it."""

import math

from numba import njit

from phasescout.criticality.kernels.elementary import sine
from phasescout.criticality.kernels.sensing import sensor_code
from phasescout.criticality.kernels.track import (
    ENGINE,
    GRAVITY,
    HORIZONTAL_RANGE,
    LEFT_TOP,
    RIGHT_TOP,
    SENSOR_BITS,
    SPEED_LIMIT,
    VERTICAL_RANGE,
)


@njit
def slope_at(x: float) -> float:
    """cos 3x."""
    return sine(3 * x + math.pi / 2)


@njit
def action_of(motors: int) -> int:
    """+1 when both motor neurons are on, -1 when both are off, otherwise 0."""
    return (motors & 1) + (motors >> 1) - 1


@njit(forceinline=True)
def move(
    x: float, v: float, slope: float, action: float, engine: float = ENGINE, gravity: float = GRAVITY
) -> tuple[float, float, float, int]:
    """The new position, velocity and slope, and the state of the six sensors."""
    new_v = min(max(v + (engine * action - gravity * slope), -SPEED_LIMIT), SPEED_LIMIT)
    free_x = x + new_v
    new_x = min(max(free_x, LEFT_TOP), RIGHT_TOP)
    new_v = new_v if new_x == free_x else 0.0
    new_slope = slope_at(new_x)
    horizontal = sensor_code(new_v - v, 0.0, HORIZONTAL_RANGE, SENSOR_BITS)
    vertical = sensor_code(3 * new_v * new_slope - 3 * v * slope, 0.0, VERTICAL_RANGE, SENSOR_BITS)
    return new_x, new_v, new_slope, horizontal | vertical << SENSOR_BITS
