"""The machine's side of a body that Python steps, in one compiled call for each move."""

import math

import numpy as np

from phasescout.arrays import Array
from phasescout.compiled import kernel
from phasescout.criticality.kernels.glauber import UNCOUNTED, begin_step, end_step, motor_code, set_sensors
from phasescout.criticality.kernels.sensing import sensor_code

SENSOR = np.dtype(
    [("entry", "i8"), ("centre", "f8"), ("reach", "f8"), ("bits", "i8"), ("change", "i8"), ("last", "f8")]
)
CLOCK = np.dtype([("key", "u8"), ("step", "i8"), ("early", "i8"), ("motors", "i8"), ("watched", "i8")])
NOT_FINITE = -1


@kernel(**UNCOUNTED)
def run_to_next_move(
    J: Array,
    fields: Array,
    words: Array,
    order: Array,
    states: Array,
    watched: Array,
    clocks: Array,
    sensors: Array,
    observation: Array,
) -> int:
    """All that happens between two moves of a body that Python steps. Gives the next move's motor code.

    The first call, with the clock's step at -1, only senses and begins.
    """
    clock = clocks[0]
    first = 0
    for k in range(len(sensors)):
        sensor = sensors[k]
        value = observation[sensor.entry]
        if not math.isfinite(value):
            return NOT_FINITE
        code = sensor_code(value - sensor.change * sensor.last, sensor.centre, sensor.reach, sensor.bits)
        if clock.step >= 0:
            set_sensors(J, fields, words, first, sensor.bits, code)
        sensor.last = value
        first += sensor.bits
    if clock.step >= 0:
        clock.key = end_step(J, fields, words, order[clock.early :], clock.key, states[clock.step])
        watched[clock.step] = observation[clock.watched]
    clock.step += 1
    if clock.step < len(states):
        clock.key, clock.early = begin_step(J, fields, words, order, clock.key)
    return motor_code(words, len(fields), clock.motors)
