"""The paper's mountain car, in numbers. Both ends of its track are summits."""

import math

import numpy as np

from phasescout.base.arrays import Array

LEFT_TOP = -math.pi / 2
RIGHT_TOP = math.pi / 6
VALLEY = (-0.6, -0.4)
ENGINE = 0.001
GRAVITY = 0.0025
SPEED_LIMIT = 0.045

SENSOR_BITS = 3
SENSORS = 2 * SENSOR_BITS
MOTORS = 2
HORIZONTAL_RANGE = 1.01 * (ENGINE + GRAVITY)
VERTICAL_RANGE = 6 * HORIZONTAL_RANGE


def height(position: Array) -> Array:
    return np.sin(3 * position)
