"""The paper's agent, six neurons in the car, with its chances looked up by state instead of computed."""

import math
from itertools import permutations
from typing import Any

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.criticality.kernels.car import action_of, move, slope_at
from phasescout.criticality.kernels.noise import below, draw, stirred
from phasescout.criticality.kernels.track import LEFT_TOP, MOTORS, RIGHT_TOP, SENSORS

NEURONS = 6
UNITS = SENSORS + NEURONS
STATES = 2**UNITS
SENSOR_MASK = 2**SENSORS - 1
ROW = 8
"""Table entries to a state: its neurons, padded so that they share a cache line."""
CHANCE_BITS = 30
POSITION_STRIDE = 31
"""Steps between the positions that a sweep keeps: a prime, so as not to lock on to a swing."""

MOVE = NEURONS
ORDERS = (np.array(list(permutations(range(NEURONS + 1)))) @ 16 ** np.arange(NEURONS + 1)).astype(np.int32)
"""Every order of a step's seven events, as hexadecimal digits."""
ACTIONS = np.array([action_of.py_func(motors) for motors in range(2**MOTORS)], dtype=float)
FAST: dict[str, Any] = {"error_model": "numpy", "fastmath": {"contract"}}
UNCOUNTED: dict[str, Any] = FAST | {"_nrt": False}


@kernel()
def is_moderate(h: Array, J: Array) -> bool:
    """Larger weights could overflow the exponentials behind the table."""
    largest = 0.0
    for i in range(UNITS):
        for j in range(UNITS):
            largest = max(largest, abs(h[i]), abs(J[i, j]))
    return largest <= 50


@njit(**FAST)
def odds_against(h: Array, J: Array, first: int, count: int) -> Array:
    """exp(-2 H) for each state of `count` units and each neuron, where H is `h` plus their pull."""
    odds = np.ones((1 << count, ROW))
    for neuron in range(NEURONS):
        couplings = J[SENSORS + neuron, first : first + count]
        odds[0, neuron] = math.exp(-2 * (h[SENSORS + neuron] - couplings.sum()))
        for unit in range(count):
            switched_on = math.exp(-4 * couplings[unit])
            for state in range(1 << unit):
                odds[state + (1 << unit), neuron] = odds[state, neuron] * switched_on
    return odds


@kernel(**FAST)
def chances(h: Array, J: Array) -> Array:
    """Eq. 3: entry `state * ROW + neuron` is that neuron's chance of +1, out of 2**CHANCE_BITS."""
    from_sensors = odds_against(h, J, 0, SENSORS)
    from_neurons = odds_against(np.zeros(UNITS), J, SENSORS, NEURONS)
    table = np.empty((2**NEURONS, 2**SENSORS * ROW), dtype=np.int32)
    factors, sensed = np.empty(2**SENSORS * ROW), from_sensors.ravel()
    for inner in range(2**NEURONS):
        for neuron in range(ROW):
            factors[neuron] = from_neurons[inner, neuron]
        for k in range(ROW, len(factors)):
            factors[k] = factors[k - ROW]
        for k in range(len(factors)):
            table[inner, k] = np.int32(np.float32(2**CHANCE_BITS) / np.float32(1 + sensed[k] * factors[k]))
    return table.ravel()


# The loops hold a state as its `row`, the state times ROW. Each update waits for the one before it,
# so every instruction saved between two look-ups counts.


@njit
def updated(row: int, neuron: int, chance: int, bits: np.uint64) -> int:
    own = ROW << (SENSORS + neuron)
    all_ones_if_lucky = int(np.int64(bits >> np.uint64(64 - CHANCE_BITS)) - chance) >> 63
    return row & ~own | all_ones_if_lucky & own


@njit
def with_sensors(row: int, sensed: int) -> int:
    return row & ~(SENSOR_MASK * ROW) | sensed * ROW


@njit
def state_of(row: int) -> np.uint64:
    return np.uint64(row) // np.uint64(ROW)


@njit
def motors_of(row: int) -> int:
    return int(np.int64(state_of(row))) >> (UNITS - MOTORS)


@njit(forceinline=True, **FAST)
def look_ahead(x: float, v: float, slope: float, actions: Array, ahead: Array) -> None:
    """The next move under every action, which the CPU works out while the neurons are still deciding."""
    for k in range(len(actions)):
        ahead[k], ahead[4 + k], ahead[8 + k], sensed = move(x, v, slope, actions[k])
        ahead[12 + k] = np.int32(sensed)


@njit
def visited(histogram: Array) -> tuple[Array, Array]:
    states, counts, found = np.empty((STATES, 1), dtype=np.uint64), np.empty(STATES, dtype=np.int64), 0
    for state in range(STATES):
        states[found, 0], counts[found] = state, histogram[state]
        found += histogram[state] > 0
    return states[:found], counts[:found]


@njit(**UNCOUNTED)
def count_steps(
    table: Array, row: int, steps: int, key: np.uint64, actions: Array, ahead: Array, histogram: Array
) -> tuple[int, float, float]:
    """Apart from `drive`, and without reference counts, so that its variables stay in registers."""
    x = v = 0.0
    for _ in range(steps):
        key, bits = draw(key)
        order = int(ORDERS[below(bits, len(ORDERS))])
        for _ in range(NEURONS + 1):
            event, order = order & 15, order >> 4
            if event == MOVE:
                k = motors_of(row) & 3
                x, v, row = ahead[k], ahead[4 + k], with_sensors(row, int(ahead[12 + k]))
                look_ahead(x, v, ahead[8 + k], actions, ahead)
            else:
                bits = stirred(bits)
                row = updated(row, event, table[event:][np.uint64(row)], bits)
        histogram[state_of(row)] += 1
    return row, x, v


@kernel(**FAST)
def drive(h: Array, J: Array, words: Array, car: Array, steps: int, key: np.uint64, actions: Array) -> tuple:
    """Advance one agent in place. Gives the states that it visited, and their counts.

    `actions` is `ACTIONS`. As a constant, its loop would be unrolled and not run in vector lanes.
    """
    histogram, ahead = np.zeros(STATES, dtype=np.int32), np.empty(16)
    look_ahead(car[0], car[1], slope_at(car[0]), actions, ahead)
    row = ROW * int(np.int64(words[0]))
    row, car[0], car[1] = count_steps(chances(h, J), row, steps, key, actions, ahead, histogram)
    words[0] = state_of(row)
    return visited(histogram)


@kernel(**FAST)
def drive_abreast(tables: Array, rows: Array, x: Array, v: Array, steps: int, key: np.uint64) -> tuple:
    """Advance several agents in place, each just as `drive` would with the same key.

    Gives each one's histogram of states, its position at every `POSITION_STRIDE`-th step, its summed
    speed, and its steps on the left-hand and on the right-hand top.
    """
    lanes = len(tables)
    histograms = np.zeros((lanes, STATES), dtype=np.int64)
    positions = np.empty((lanes, (steps + POSITION_STRIDE - 1) // POSITION_STRIDE))
    speed, left, right, slope = np.zeros(lanes), np.zeros(lanes), np.zeros(lanes), np.empty(lanes)
    for lane in range(lanes):
        slope[lane] = slope_at(x[lane])
    for step in range(steps):
        key, bits = draw(key)
        order = int(ORDERS[below(bits, len(ORDERS))])
        for _ in range(NEURONS + 1):
            event, order = order & 15, order >> 4
            if event == MOVE:
                for lane in range(lanes):
                    action = float(np.int32(action_of(motors_of(rows[lane]))))
                    x[lane], v[lane], slope[lane], sensed = move(x[lane], v[lane], slope[lane], action)
                    rows[lane] = with_sensors(rows[lane], sensed)
            else:
                bits = stirred(bits)
                for lane in range(lanes):
                    chance = tables[lane, np.uint64(rows[lane] + event)]
                    rows[lane] = updated(rows[lane], event, chance, bits)
        for lane in range(lanes):
            histograms[lane, state_of(rows[lane])] += 1
        for lane in range(lanes):
            speed[lane] += abs(v[lane])
            left[lane] += x[lane] == LEFT_TOP
            right[lane] += x[lane] == RIGHT_TOP
        if step % POSITION_STRIDE == 0:
            for lane in range(lanes):
                positions[lane, step // POSITION_STRIDE] = x[lane]
    return histograms, positions, speed, left, right
