"""Glauber dynamics for a machine of any size, in any body.

The state is packed into `words`. Each unit's field is kept in `fields`, and changes only when a unit flips.
"""

import math
from typing import Any

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.criticality.kernels.car import action_of, move, slope_at
from phasescout.criticality.kernels.noise import below, draw
from phasescout.criticality.kernels.track import MOTORS, SENSORS

# Nothing here allocates. Without numba's reference counts, passing arrays about is free.
UNCOUNTED: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}


@njit(**UNCOUNTED)
def is_on(words: Array, unit: int) -> int:
    return int(np.int64(words[unit >> 6] >> np.uint64(unit & 63))) & 1


@njit(forceinline=True, **UNCOUNTED)
def set_unit(J: Array, fields: Array, words: Array, unit: int, on: int) -> None:
    if is_on(words, unit) != on:
        words[unit >> 6] ^= np.uint64(1) << np.uint64(unit & 63)
        jump, couplings = 4.0 * on - 2.0, J[unit]
        for other in range(len(fields)):
            fields[other] += jump * couplings[other]


@njit(**UNCOUNTED)
def set_sensors(J: Array, fields: Array, words: Array, first: int, count: int, code: int) -> None:
    for bit in range(count):
        set_unit(J, fields, words, first + bit, (code >> bit) & 1)


@njit(**UNCOUNTED)
def motor_code(words: Array, units: int, motors: int) -> int:
    """The first motor unit is the high bit."""
    code = 0
    for unit in range(units - motors, units):
        code = 2 * code + is_on(words, unit)
    return code


@njit(**UNCOUNTED)
def update(J: Array, fields: Array, words: Array, neurons: Array, key: np.uint64) -> np.uint64:
    """Eq. 3 for each of `neurons` in turn: +1 when twice the field beats logistic noise."""
    for k in range(len(neurons)):
        key, bits = draw(key)
        uniform = (np.int64(bits >> np.uint64(12)) + 0.5) * 2.0**-52
        on = 2 * fields[neurons[k]] > math.log(uniform / (1 - uniform))
        set_unit(J, fields, words, neurons[k], int(on))
    return key


@njit(**UNCOUNTED)
def begin_step(J: Array, fields: Array, words: Array, order: Array, key: np.uint64) -> tuple[np.uint64, int]:
    """Shuffle the neurons, and update those whose turn comes before the move. Gives their number."""
    for last in range(len(order) - 1, 0, -1):
        key, bits = draw(key)
        other = below(bits, last + 1)
        order[last], order[other] = order[other], order[last]
    key, bits = draw(key)
    early = int(np.int64(below(bits, len(order) + 1)))
    return update(J, fields, words, order[:early], key), early


@njit(**UNCOUNTED)
def end_step(J: Array, fields: Array, words: Array, late: Array, key: np.uint64, record: Array) -> np.uint64:
    key = update(J, fields, words, late, key)
    for word in range(len(words)):
        record[word] = words[word]
    return key


@kernel(**UNCOUNTED)
def run_alone(J: Array, fields: Array, words: Array, order: Array, key: np.uint64, states: Array) -> None:
    for step in range(len(states)):
        key, early = begin_step(J, fields, words, order, key)
        key = end_step(J, fields, words, order[early:], key, states[step])


@kernel(**UNCOUNTED)
def run_car(
    J: Array,
    fields: Array,
    words: Array,
    order: Array,
    key: np.uint64,
    states: Array,
    car: Array,
    path: Array,
    engine: float,
    gravity: float,
) -> None:
    """`car` holds the position and the velocity, and `path` gets them at each step."""
    x, v, slope = car[0], car[1], slope_at(car[0])
    for step in range(len(states)):
        key, early = begin_step(J, fields, words, order, key)
        action = action_of(motor_code(words, len(fields), MOTORS))
        x, v, slope, sensed = move(x, v, slope, action, engine, gravity)
        set_sensors(J, fields, words, 0, SENSORS, sensed)
        key = end_step(J, fields, words, order[early:], key, states[step])
        path[0, step], path[1, step] = x, v
    car[0], car[1] = x, v
