"""The paper's protocol as a plain numba loop, which computes every field at every step.

It shares no code with `phasescout.criticality`, so it is also an independent check of it.
"""

import math

import numpy as np
from numba import njit
from numpy.random import Generator

from phasescout.base.arrays import Array

SENSORS, NEURONS, UNITS = 6, 6, 12


@njit
def field(h: Array, J: Array, s: Array, i: int) -> float:
    total = h[i]
    for j in range(UNITS):
        total += J[i, j] * s[j]
    return total


@njit
def sense(s: Array, first: int, value: float) -> None:
    level = int((min(max(value, -1.0), 1.0) + 1.01) / 2.02 * 8)
    for bit in range(3):
        s[first + bit] = 2 * ((level >> (2 - bit)) & 1) - 1


@njit
def step(h: Array, J: Array, s: Array, x: float, v: float, order: Array, rng: Generator) -> tuple:
    for last in range(NEURONS, 0, -1):
        other = int(rng.random() * (last + 1))
        order[last], order[other] = order[other], order[last]
    for event in order:
        if event < NEURONS:
            i = SENSORS + event
            s[i] = 1 if rng.random() * (1 + math.exp(-2 * field(h, J, s, i))) < 1 else -1
            continue
        slope, old_v = math.cos(3 * x), v
        v = min(max(v + 0.001 * (s[10] + s[11]) / 2 - 0.0025 * slope, -0.045), 0.045)
        x += v
        if not -math.pi / 2 <= x <= math.pi / 6:
            x, v = min(max(x, -math.pi / 2), math.pi / 6), 0.0
        sense(s, 0, (v - old_v) / 0.0035)
        sense(s, 3, 3 * (v * math.cos(3 * x) - old_v * slope) / 0.021)
    return x, v


@njit
def train(h: Array, J: Array, trials: int, steps: int, rng: Generator) -> None:
    """Eq. 8, in place. Column `UNITS` of each sum belongs to the bias."""
    s, order, x, v = np.ones(UNITS + 1), np.arange(NEURONS + 1), -0.5, 0.0
    for _ in range(trials):
        means, sums = np.zeros((NEURONS, 3)), np.zeros((NEURONS, 4, UNITS + 1))
        for _ in range(steps):
            x, v = step(h, J, s, x, v, order, rng)
            for n in range(NEURONS):
                own, H = s[SENSORS + n], field(h, J, s, SENSORS + n)
                tanh, cosh = math.tanh(H), math.cosh(H)
                F, dF = H * tanh - math.log(2 * cosh), H / cosh**2
                G, dG = H * dF + own * H * F, 2 * dF * (1 - H * tanh) + own * F + own * H * dF
                means[n, 0] += F
                means[n, 1] += G
                means[n, 2] += own * H
                for j in range(UNITS + 1):
                    sums[n, 0, j] += s[j] * (dG + own * G)
                    sums[n, 1, j] += s[j] * (dF + own * F)
                    sums[n, 2, j] += s[j] * H
                    sums[n, 3, j] += s[j] * own
        climb(h, J, means / steps, sums / steps)


@njit
def climb(h: Array, J: Array, means: Array, sums: Array) -> None:
    h *= 1 - 0.002
    J *= 1 - 0.002
    for n in range(NEURONS):
        i, F, G, K = SENSORS + n, means[n, 0], means[n, 1], means[n, 2]
        for j in range(UNITS + 1):
            of_G, of_F, of_H, pair = sums[n, 0, j], sums[n, 1, j], sums[n, 2, j], sums[n, 3, j]
            change = 0.02 * (of_G - pair * G - (pair + of_H - pair * K) * F - K * (of_F - pair * F))
            if j == UNITS:
                h[i] += change
            elif j != i:
                J[i, j] += change if j < SENSORS else change / 2
                J[j, i] = J[i, j]


@njit
def count_states(h: Array, J: Array, burn_in: int, steps: int, rng: Generator) -> tuple[Array, float]:
    """The histogram of states, and the mean height."""
    s, order, x, v = np.ones(UNITS + 1), np.arange(NEURONS + 1), -0.5, 0.0
    counts, height = np.zeros(2**UNITS, dtype=np.int64), 0.0
    for time in range(-burn_in, steps):
        x, v = step(h, J, s, x, v, order, rng)
        if time >= 0:
            state = 0
            for unit in range(UNITS):
                state |= int(s[unit] > 0) << unit
            counts[state] += 1
            height += math.sin(3 * x)
    return counts, height / steps
