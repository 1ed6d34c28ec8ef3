"""The Kuramoto equations as Taylor series in time.

With x + iy = exp(iθ), and H the field that all populations exert on an oscillator's own,

    θ' = ω + x Im H − y Re H,    x' = −θ' y,    y' = θ' x.

These are products, so each Taylor coefficient is a short sum over the lower ones: no loop over pairs, and
one sine for each oscillator and step. The step is set by the series of θ alone, which does not see a common
rotation, so a locked state takes long steps. The same series gives the phases at any time within a step.

Oscillators lie in blocks of WIDTH lanes, and each population has whole blocks to itself.
"""

from math import factorial, tau
from typing import Any

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.systems.lanes import WIDTH, Lanes, filled, load, store, total

ORDER = 12
X, Y, SPEED = range(3)
"""series[block, k, X] holds the coefficient of t^k in x; SPEED is θ'."""
RECIPROCALS = 1 / np.arange(1, ORDER + 1)
TRIGONOMETRIC = np.array([(-1) ** (k // 2) / factorial(k) for k in range(30)])
"""The series of cosine (even entries) and sine (odd ones), exact to rounding on [−π, π]."""
ROUNDER = 1.5 * 2**52
"""Adding and subtracting this rounds to a whole number."""

HELPER_OPTIONS: dict[str, Any] = {
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
    "_nrt": False,
}
helper = njit(error_model="numpy", **HELPER_OPTIONS)
"""For functions that allocate nothing: they are inlined, and count no references to their arrays."""


@helper
def cosine_and_sine(angle: Lanes) -> tuple[Lanes, Lanes]:
    turns = (angle * (1 / tau) + ROUNDER) - ROUNDER
    angle = angle - turns * tau
    square = angle * angle
    cosine = sine = filled(0.0)
    for k in range(len(TRIGONOMETRIC) - 2, -1, -2):
        cosine = cosine * square + TRIGONOMETRIC[k]
        sine = sine * square + TRIGONOMETRIC[k + 1]
    return cosine, sine * angle


@helper
def expand_field(field: Array, series: Array, pull: Array, k: int, blocks: int) -> None:
    """Coefficient k of each population's field."""
    for a in range(len(pull)):
        field[a, k] = 0
    for b in range(len(pull)):
        x = y = filled(0.0)
        for block in range(b * blocks, (b + 1) * blocks):
            x += load(series, (block, k, X))
            y += load(series, (block, k, Y))
        source = complex(total(x), total(y))
        for a in range(len(pull)):
            field[a, k] += pull[a, b] * source


@helper
def expand_block(series: Array, field: Array, a: int, block: int, k: int, frequency: Lanes) -> None:
    """Coefficient k of θ', and k + 1 of x and y, for a block of population a."""
    ahead, behind, dx, dy = frequency, filled(0.0), filled(0.0), filled(0.0)
    for j in range(k):
        x, y = load(series, (block, k - j, X)), load(series, (block, k - j, Y))
        speed = load(series, (block, j, SPEED))
        ahead += x * field[a, j].imag
        behind += y * field[a, j].real
        dx -= speed * y
        dy += speed * x
    x, y = load(series, (block, 0, X)), load(series, (block, 0, Y))
    speed = (ahead + x * field[a, k].imag) - (behind + y * field[a, k].real)
    store(series, (block, k, SPEED), speed)
    store(series, (block, k + 1, X), (dx - speed * y) * RECIPROCALS[k])
    store(series, (block, k + 1, Y), (dy + speed * x) * RECIPROCALS[k])


@helper
def expand(
    series: Array, field: Array, phases: Array, frequencies: Array, present: Array, pull: Array
) -> None:
    """Fill `series` about `phases`. A spare lane has x = y = 0, so it neither pulls nor moves."""
    for block in range(len(phases)):
        x, y = cosine_and_sine(load(phases, (block,)))
        store(series, (block, 0, X), x * load(present, (block,)))
        store(series, (block, 0, Y), y * load(present, (block,)))
    blocks = len(phases) // len(pull)
    for k in range(ORDER):
        expand_field(field, series, pull, k, blocks)
        for a in range(len(pull)):
            for block in range(a * blocks, (a + 1) * blocks):
                frequency = load(frequencies, (block,)) if k == 0 else filled(0.0)
                expand_block(series, field, a, block, k, frequency)


@helper
def safe_step(series: Array, tolerance: float) -> float:
    """The step at which the last two terms of θ have `tolerance` as their root mean square."""
    step = np.inf
    for k in range(ORDER - 2, ORDER):
        squares = filled(0.0)
        for block in range(len(series)):
            term = load(series, (block, k, SPEED)) * RECIPROCALS[k]
            squares += term * term
        step = min(step, (tolerance**2 * len(series) * WIDTH / total(squares)) ** (RECIPROCALS[k] / 2))
    return step


@helper
def evaluate(series: Array, phases: Array, step: float, later: Array) -> None:
    for block in range(len(phases)):
        change = filled(0.0)
        for k in range(ORDER - 1, -1, -1):
            change = (change + load(series, (block, k, SPEED)) * RECIPROCALS[k]) * step
        store(later, (block,), load(phases, (block,)) + change)


@njit(error_model="numpy")
def advance(
    phases: Array,
    frequencies: Array,
    present: Array,
    pull: Array,
    times: Array,
    longest_step: float,
    tolerance: float,
) -> Array:
    """Advance `phases`, (blocks, WIDTH), in place, and return what they were at `times`."""
    series = np.empty((len(phases), ORDER + 1, 3, WIDTH))
    field = np.empty((len(pull), ORDER), np.complex128)
    trajectory = np.empty((len(times), len(phases), WIDTH))
    now, sample = 0.0, 0
    while sample < len(times):
        expand(series, field, phases, frequencies, present, pull)
        step = min(safe_step(series, tolerance), longest_step)
        while sample < len(times) and times[sample] <= now + step:
            evaluate(series, phases, times[sample] - now, trajectory[sample])
            sample += 1
        evaluate(series, phases, step, phases)
        now += step
    return trajectory
