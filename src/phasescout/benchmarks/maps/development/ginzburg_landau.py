"""The complex Ginzburg–Landau equation on a ring: A' = A + (1 + i c1) ∂²A − (1 − i c3) |A|² A."""

import numpy as np
from numba import njit
from numpy.random import Generator

from phasescout.base.arrays import Array, stream
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._flows import by_growth
from phasescout.benchmarks.maps.system import System

CELLS, HALO = 256, 2
"""The cells are one unit long. The halo repeats the far ends, for differences of fourth order."""
STEP, STEPS_PER_TIME = np.float32(0.1), 10
SETTLE, FRAMES = 800, 200
WATCHES = 4
"""The truth watches for a defect during this many times the length of a run."""


def simulate(c1: float, c3: float, rng: Generator) -> Array:
    """(200, 256), complex: A at every unit of time, once it has settled from near A = 1."""
    return evolve(_nearly_uniform(rng), c1, c3, SETTLE + FRAMES)[SETTLE:]


def evolve(start: Array, c1: float, c3: float, duration: int) -> Array:
    parts = np.pad(np.array([start.real, start.imag], np.float32), ((0, 0), (HALO, HALO)))
    return _integrate(parts, np.float32(c1), np.float32(c3), duration)


def _nearly_uniform(rng: Generator) -> Array:
    return 1 + rng.normal(0, 0.05, (CELLS, 2)) @ [1, 1j]


@njit(inline="always")
def _curvature(row: Array, i: int) -> np.float32:
    near, far = (
        row[i + 1] + row[i + 3] - row[i + 2] - row[i + 2],
        row[i] + row[i + 4] - row[i + 2] - row[i + 2],
    )
    return np.float32(4 / 3) * near - np.float32(1 / 12) * far


@njit(fastmath={"contract"})
def _velocity(parts: Array, c1: np.float32, c3: np.float32, out: Array) -> None:
    real, imaginary, real_out, imaginary_out = parts[0], parts[1], out[0], out[1]
    for i in range(HALO):
        real[i], imaginary[i] = real[CELLS + i], imaginary[CELLS + i]
        real[CELLS + HALO + i], imaginary[CELLS + HALO + i] = real[HALO + i], imaginary[HALO + i]
    for i in range(len(real) - 2 * HALO):
        x, y = real[i + HALO], imaginary[i + HALO]
        bend_x, bend_y, power = _curvature(real, i), _curvature(imaginary, i), x * x + y * y
        real_out[i + HALO] = x + bend_x - c1 * bend_y - power * (x + c3 * y)
        imaginary_out[i + HALO] = y + bend_y + c1 * bend_x - power * (y - c3 * x)


@njit(fastmath={"contract"})
def _add(base: Array, factor: np.float32, rate: Array, out: Array) -> None:
    for part in range(2):
        for i in range(base.shape[1]):
            out[part, i] = base[part, i] + factor * rate[part, i]


@kernel()
def _integrate(state: Array, c1: np.float32, c3: np.float32, duration: int) -> Array:
    """Jameson's four stages, which are as stable as Runge and Kutta's and keep one rate at a time."""
    movie = np.empty((duration, CELLS), np.complex64)
    trial, other, rate = state.copy(), state.copy(), np.zeros_like(state)
    for time in range(duration):
        for _ in range(STEPS_PER_TIME):
            _velocity(state, c1, c3, rate)
            for divisor in (4, 3, 2):
                _add(state, STEP / np.float32(divisor), rate, trial)
                _velocity(trial, c1, c3, rate)
            _add(state, STEP, rate, other)
            state, other = other, state
        for i in range(CELLS):
            movie[time, i] = complex(state[0, i + HALO], state[1, i + HALO])
    return movie


def first_defect(c1: float, c3: float) -> float:
    """When the phase's winding round the ring first changes, which takes a zero of A; else infinity."""
    field, stretch = _nearly_uniform(stream(0, "truth")), 100
    for time in range(0, WATCHES * (SETTLE + FRAMES), stretch):
        movie = evolve(field, c1, c3, stretch)
        turns = np.angle(movie * np.roll(movie, 1, axis=1).conj()).sum(axis=1) / (2 * np.pi)
        if turns.round().any():
            return time
        field = movie[-1]
    return np.inf


def truth(c1: float, c3: float) -> str | None:
    if c1 * c3 < 1:
        return "plane wave"
    if (defect := first_defect(c1, c3)) < np.inf:
        return "defect turbulence" if defect < SETTLE else None
    q2 = (2 * np.pi * np.arange(1, CELLS // 4) / CELLS) ** 2
    sidebands = np.sqrt(1 + 2 * c1 * c3 * q2 - (c1 * q2) ** 2 + 0j).real - 1 - q2
    return by_growth(max(sidebands.max(), 0), SETTLE + FRAMES, "plane wave", "phase turbulence")


SYSTEM = System(
    {"c1": (0.0, 3.5), "c3": (0.2, 1.6)},
    "field",
    simulate,
    truth,
    "Linear stability of the uniform wave, lost at c1 c3 = 1; slips of the winding number in a longer run",
    noisy=False,
)
