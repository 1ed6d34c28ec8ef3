"""Swarmalators (O'Keeffe, Hong and Strogatz 2017): oscillators that move, and attract by phase."""

import numpy as np
from numba import njit
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel

RANGES = {"J": (0.0, 1.0), "K": (-1.0, 1.0)}
STEP = 0.2
STEPS_PER_FRAME = 15
SOFTENING = np.float32(1e-6)
"""Added to each squared distance, so that a particle needs no exception for itself."""
LANES = 8
"""Rows are padded to a multiple of this, so that the loop over pairs is all vector instructions."""


def simulate(
    J: float, K: float, rng: Generator, *, particles: int = 100, settle: float = 300.0, frames: int = 100
) -> Array:
    """(frames, particles, 3): x, y and phase every 3 time units, after `settle` time units.

    `J` is how much like phases attract in space, and `K` how much neighbours align their phases.
    """
    start = rng.uniform(-1, 1, (3, particles)) * [[1], [1], [np.pi]]
    skipped = round(settle / (STEP * STEPS_PER_FRAME))
    return _integrate(start, np.float32(J), np.float32(K), skipped, frames)


@njit(error_model="numpy")
def _rates(state: Array, count: int, J: np.float32, rates: Array) -> None:
    """Sums over the other particles: velocity, and phase velocity for K = 1.

    The inner loop is over the particles acted on, so it vectorises with no sum reordered. With `fastmath`,
    a freshly compiled kernel and a cached one round differently.
    """
    x, y, cos, sin = state[0], state[1], state[2], state[3]
    along_x, along_y, turn = rates[0], rates[1], rates[2]
    rates[:] = 0
    one = np.float32(1)
    for j in range(count):
        other_x, other_y, other_cos, other_sin = x[j], y[j], cos[j], sin[j]
        for i in range(len(x)):
            dx, dy = other_x - x[i], other_y - y[i]
            nearness = one / np.sqrt(dx * dx + dy * dy + SOFTENING)
            pull = nearness * (one + J * (other_cos * cos[i] + other_sin * sin[i]) - nearness)
            along_x[i] += pull * dx
            along_y[i] += pull * dy
            turn[i] += nearness * (other_sin * cos[i] - other_cos * sin[i])


@kernel(error_model="numpy")
def _integrate(start: Array, J: np.float32, K: np.float32, skipped: int, frames: int) -> Array:
    """Euler steps. The state is kept in double precision and the pairs are summed in single."""
    count = start.shape[1]
    state = start.copy()
    padded = np.zeros((4, -(-count // LANES) * LANES), np.float32)
    rates = np.empty((3, padded.shape[1]), np.float32)
    movie = np.empty((frames, count, 3), np.float32)
    for frame in range(-skipped, frames):
        for _ in range(STEPS_PER_FRAME):
            for i in range(count):
                phase = np.float32(state[2, i])
                padded[0, i], padded[1, i] = state[0, i], state[1, i]
                padded[2, i], padded[3, i] = np.cos(phase), np.sin(phase)
            _rates(padded, count, J, rates)
            rates[2] *= K
            for row in range(3):
                for i in range(count):
                    state[row, i] += STEP / count * rates[row, i]
        for i in range(count):
            state[2, i] = (state[2, i] + np.pi) % (2 * np.pi) - np.pi
            if frame >= 0:
                movie[frame, i, 0], movie[frame, i, 1], movie[frame, i, 2] = (
                    state[0, i],
                    state[1, i],
                    state[2, i],
                )
    return movie
