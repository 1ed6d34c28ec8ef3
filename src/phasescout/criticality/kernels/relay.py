"""The machine's side of a body that Python steps, as a compiled generator."""

import math
from collections.abc import Iterator

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.criticality.kernels.glauber import UNCOUNTED, begin_step, end_step, motor_code, set_sensors
from phasescout.criticality.kernels.sensing import sensor_code

SENSOR = np.dtype(
    [("entry", "i8"), ("centre", "f8"), ("reach", "f8"), ("bits", "i8"), ("change", "i8"), ("last", "f8")]
)
NOT_FINITE = -1


@kernel(error_model="numpy")
def moves(
    J: Array,
    fields: Array,
    words: Array,
    order: Array,
    key: np.uint64,
    states: Array,
    motors: int,
    sensors: Array,
    observation: Array,
    watched_entry: int,
    watched: Array,
) -> Iterator[int]:
    """Yields the motor code of each move, and expects its outcome in `observation` when it is resumed.

    One more yield follows the last move. Resuming is far cheaper than a call with all these arguments.
    """
    for step in range(len(states)):
        key, early = begin_step(J, fields, words, order, key)
        yield motor_code(words, len(fields), motors)
        if not sense(J, fields, words, sensors, observation):
            yield NOT_FINITE
        watched[step] = observation[watched_entry]
        key = end_step(J, fields, words, order[early:], key, states[step])
    yield 0


@njit(**UNCOUNTED)
def sense(J: Array, fields: Array, words: Array, sensors: Array, observation: Array) -> bool:
    """False if a sensed value is not finite."""
    first = 0
    for k in range(len(sensors)):
        sensor = sensors[k]
        value = observation[sensor.entry]
        if not math.isfinite(value):
            return False
        code = sensor_code(value - sensor.change * sensor.last, sensor.centre, sensor.reach, sensor.bits)
        set_sensors(J, fields, words, first, sensor.bits, code)
        sensor.last = value
        first += sensor.bits
    return True
