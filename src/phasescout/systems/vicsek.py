"""The flocking model of Vicsek et al. (1995): particles on a torus take their neighbours' mean heading."""

import numpy as np
from numba import njit
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel

RANGES = {"noise": (0.0, 1.0), "density": (0.2, 4.0)}
SPEED = 0.3
STEPS_PER_FRAME = 5


def simulate(
    noise: float, density: float, rng: Generator, *, particles: int = 128, settle: int = 600, frames: int = 80
) -> Array:
    """(frames, particles, 3): x, y and heading every 5 steps, after `settle` steps.

    Neighbours lie within unit distance. Each step adds to a heading an angle uniform in ± π × `noise`.
    """
    side = np.sqrt(particles / density)
    start = rng.random((3, particles)) * [[side], [side], [2 * np.pi]]
    kicks = noise * np.pi * (2 * rng.random((settle + frames * STEPS_PER_FRAME, particles), np.float32) - 1)
    kicks = kicks.astype(np.float32)
    state = np.array([start[0], start[1], np.cos(start[2]), np.sin(start[2])], np.float32)
    x, y, cos, sin = _integrate(state, np.float32(side), np.cos(kicks), np.sin(kicks), frames).swapaxes(0, 1)
    return np.stack([x, y, np.arctan2(sin, cos)], axis=-1)


@njit(fastmath=True)
def _sum_neighbours(state: Array, side: np.float32, sums: Array) -> None:
    x, y, cos, sin = state[0], state[1], state[2], state[3]
    for i in range(len(x)):
        along_x = along_y = np.float32(0)
        for j in range(len(x)):
            dx, dy = abs(x[j] - x[i]), abs(y[j] - y[i])
            dx, dy = min(dx, side - dx), min(dy, side - dy)
            near = np.float32(dx * dx + dy * dy < np.float32(1))
            along_x += near * cos[j]
            along_y += near * sin[j]
        sums[0, i], sums[1, i] = along_x, along_y


@kernel(error_model="numpy")
def _integrate(state: Array, side: np.float32, kick_cos: Array, kick_sin: Array, frames: int) -> Array:
    """(frames, 4, particles). A heading is a unit vector and a kick rotates it, so no angle is needed."""
    movie = np.empty((frames, *state.shape), np.float32)
    sums = np.empty((2, state.shape[1]), np.float32)
    for step in range(len(kick_cos)):
        _sum_neighbours(state, side, sums)
        frames_left, between = divmod(len(kick_cos) - 1 - step, STEPS_PER_FRAME)
        for i in range(state.shape[1]):
            length = np.sqrt(sums[0, i] ** 2 + sums[1, i] ** 2)
            if length > 0:
                state[2, i] = (sums[0, i] * kick_cos[step, i] - sums[1, i] * kick_sin[step, i]) / length
                state[3, i] = (sums[0, i] * kick_sin[step, i] + sums[1, i] * kick_cos[step, i]) / length
            for axis in range(2):
                moved = state[axis, i] + SPEED * state[axis + 2, i]
                state[axis, i] = moved - side * np.floor(moved / side)
            if between == 0 and frames_left < frames:
                for row in range(4):
                    movie[frames - 1 - frames_left, row, i] = state[row, i]
    return movie
