"""The Gray–Scott reaction and diffusion on a torus, with the constants of Pearson (1993)."""

import numpy as np
from numba import njit
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel

RANGES = {"F": (0.005, 0.08), "k": (0.03, 0.07)}
SPACING = 2.5 / 256
DIFFUSION_U = np.float32(2e-5 / SPACING**2)
DIFFUSION_V = np.float32(1e-5 / SPACING**2)
EXTINCT = np.float32(1e-12)
"""Less of v than this is none: subnormal numbers are slow, and an empty field needs no more steps."""
FRAME_TIME = 100
STEPS_PER_FRAME = 120
STEP = np.float32(FRAME_TIME / STEPS_PER_FRAME)
"""Pearson's step of 1 is unstable at large F and small k, where it draws a checkerboard."""


def simulate(
    F: float, k: float, rng: Generator, *, size: int = 64, duration: int = 5000, frames: int = 16
) -> Array:
    """(frames, size, size): the concentration v, every 100 time units up to `duration`.

    It starts from u = 1 and v = 0, but for a central square at (1/2, 1/4) with 1 % of noise.
    """
    u, v = np.ones((size + 2, size + 2), np.float32), np.zeros((size + 2, size + 2), np.float32)
    side = size * 5 // 16
    square = (slice(1 + (size - side) // 2, 1 + (size + side) // 2),) * 2
    u[square], v[square] = rng.uniform(0.99, 1.01, (2, *u[square].shape)) * [[[0.5]], [[0.25]]]
    return _integrate(u, v, np.float32(F), np.float32(k), duration // FRAME_TIME - frames, frames)


@njit
def _wrap(field: Array) -> None:
    """Fill the border with the opposite edges."""
    last = len(field) - 1
    for i in range(1, last):
        field[i, 0], field[i, last] = field[i, last - 1], field[i, 1]
        field[0, i], field[last, i] = field[last - 1, i], field[1, i]


@njit(fastmath={"contract"})
def _step(u: Array, v: Array, F: np.float32, k: np.float32, next_u: Array, next_v: Array) -> None:
    """One Euler step. The rows are laid end to end, which makes one long vector loop."""
    _wrap(u)
    _wrap(v)
    row = np.uint64(len(u))
    u, v, next_u, next_v = u.reshape(-1), v.reshape(-1), next_u.reshape(-1), next_v.reshape(-1)
    one, four, beside = np.float32(1), np.float32(4), np.uint64(1)
    for i in range(row, np.uint64(len(u)) - row):
        reaction = u[i] * v[i] * v[i]
        curvature_u = u[i - beside] + u[i + beside] + u[i - row] + u[i + row] - four * u[i]
        curvature_v = v[i - beside] + v[i + beside] + v[i - row] + v[i + row] - four * v[i]
        next_u[i] = u[i] + STEP * (DIFFUSION_U * curvature_u - reaction + F * (one - u[i]))
        grown = v[i] + STEP * (DIFFUSION_V * curvature_v + reaction - (F + k) * v[i])
        next_v[i] = grown if grown > EXTINCT else np.float32(0)


@kernel()
def _integrate(u: Array, v: Array, F: np.float32, k: np.float32, skipped: int, frames: int) -> Array:
    movie = np.zeros((frames, len(v) - 2, len(v) - 2), np.float32)
    other_u, other_v = u.copy(), v.copy()
    for frame in range(-skipped, frames):
        for _ in range(STEPS_PER_FRAME // 2):
            _step(u, v, F, k, other_u, other_v)
            _step(other_u, other_v, F, k, u, v)
        inside = v[1:-1, 1:-1]
        if not inside.any():
            break
        if frame >= 0:
            for i, j in np.ndindex(inside.shape):
                movie[frame, i, j] = inside[i, j]
    return movie
