"""What the populations of phase oscillators share."""

import numpy as np
from numba import njit
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel

FRAMES, SETTLE = 200, 100
"""The frames that are returned, and those dropped before them."""
STEPS_PER_FRAME = 10


@njit(inline="always")
def turned(unit: complex, angle: float) -> complex:
    """A point of the unit circle, turned by a small angle. Cayley's form costs far less than a sine."""
    square = angle * angle / 4
    return unit * complex(1 - square, angle) * (1 / (1 + square))


def mean_field(frequencies: Array, couplings: Array, step: float, rng: Generator) -> Array:
    """(200, oscillators), from a random start: θ_i' = ω_i + mean over j of Im(K_i exp(i (θ_j − θ_i)))."""
    start = np.exp(2j * np.pi * rng.random(len(frequencies)))
    return np.angle(
        _follow(start, np.exp(1j * step * frequencies), step * couplings.astype(complex))[SETTLE:]
    )


@kernel(fastmath=True, error_model="numpy")
def _follow(units: Array, spins: Array, pulls: Array) -> Array:
    movie = np.empty((SETTLE + FRAMES, len(units)), np.complex128)
    for frame in range(len(movie)):
        for _ in range(STEPS_PER_FRAME):
            field = units.sum() / len(units)
            for i in range(len(units)):
                units[i] = spins[i] * turned(units[i], (pulls[i] * field * units[i].conjugate()).imag)
        for i in range(len(units)):
            movie[frame, i] = units[i]
    return movie


def lorentzian(count: int) -> Array:
    """Even quantiles of a Lorentzian of width 1."""
    return np.tan(np.pi * ((np.arange(count) + 0.5) / count - 0.5))
