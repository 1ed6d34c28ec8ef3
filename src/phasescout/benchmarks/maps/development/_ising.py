"""Ising spins on a square torus, with couplings to the nearest and to the diagonal neighbours."""

from itertools import product

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel

SIDE = 32
SETTLE, FRAMES, SWEEPS_PER_FRAME = 30, 16, 20
"""The first two are in frames."""
ROUNDING = 1 / SIDE
"""A lattice of this side rounds the transition over about this share of its temperature (ν = 1)."""


def sample(nearest: float, diagonal: float, temperature: float, rng: Generator) -> Array:
    """(16, 32, 32): spins under the heat bath. A positive coupling aligns them.

    It starts in a ground state, drawn at random, since a quench often freezes with a wall round the torus.
    """
    cells = np.array(list(product((-1, 1), repeat=4)), np.int8)
    a, b, c, d = cells.T
    energy = -nearest * ((a + d) * (b + c)) - 2 * diagonal * (a * d + b * c)
    ground = rng.choice(cells[energy == energy.min()]).reshape(2, 2)
    sums = np.arange(-4, 5)
    up = (1 + np.tanh((nearest * sums[:, None] + diagonal * sums) / temperature)) / 2
    return _heat_bath(np.tile(ground, (SIDE // 2, SIDE // 2)), up, rng)


@kernel()
def _heat_bath(spins: Array, up: Array, rng: Generator) -> Array:
    movie = np.empty((FRAMES, SIDE, SIDE), np.int8)
    for frame in range(-SETTLE, FRAMES):
        for _ in range(SWEEPS_PER_FRAME):
            for i in range(SIDE):
                above, row, below = spins[i - 1], spins[i], spins[(i + 1) % SIDE]
                for j in range(SIDE):
                    left, right = j - 1, (j + 1) % SIDE
                    sides = above[j] + below[j] + row[left] + row[right]
                    corners = above[left] + above[right] + below[left] + below[right]
                    row[j] = 2 * (rng.random() < up[sides + 4, corners + 4]) - 1
        if frame >= 0:
            movie[frame] = spins
    return movie
