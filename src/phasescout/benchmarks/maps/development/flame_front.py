"""The Kuramoto–Sivashinsky equation on a short ring: u_t = −u u_x − u_xx − viscosity u_xxxx.

Only the number of unstable wavelengths in the ring matters, length / (2π √viscosity).
"""

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.system import System

MODES, CELLS, STEP, STEPS_PER_FRAME, SETTLE, FRAMES = 10, 32, 0.1, 30, 100, 256
ROUGHNESS = 1e-5
"""A fixed force. Without it the waits between bursts grow until the run ends."""
WAVELENGTHS = (0.985, 1.015, 1.79, 1.82, 2.0, 2.1, 2.36, 2.39)
"""Bands round the bifurcations at 1, 1.803 and 2.375, and where travel and bursts coexist, from 2.008."""
PHASES = ("flat", None, "one cell", None, "travelling cell", None, "bursts", None, "two cells")


def simulate(length: float, viscosity: float) -> Array:
    """(256, 32), after the transient. Time is in units of the viscosity."""
    orders = np.arange(MODES + 1)
    wavenumbers = 2 * np.pi * np.sqrt(viscosity) / length * orders
    modes = _evolve(0.1 * np.exp(1j * orders**2 - orders) * (orders > 0), wavenumbers)
    return np.fft.irfft(modes, CELLS, norm="forward") / np.sqrt(viscosity)


@njit(inline="always", fastmath=True)
def _force(modes: Array, wavenumbers: Array, out: Array) -> None:
    for n in range(1, MODES + 1):
        square = 0j
        for m in range(1, n):
            square += modes[m] * modes[n - m]
        for m in range(1, MODES + 1 - n):
            square += 2 * modes[n + m] * modes[m].conjugate()
        out[n] = ROUGHNESS * (n == 1) - 0.5j * wavenumbers[n] * square


@kernel(fastmath=True)
def _evolve(modes: Array, wavenumbers: Array) -> Array:
    """By exponential steps of second order, whose weights are means over the step."""
    times = (np.arange(256) + 0.5) / 256
    rates = STEP * (wavenumbers**2 - wavenumbers**4)
    growth = np.exp(np.outer(rates, times))
    decay, first, second = (
        np.exp(rates),
        STEP * growth.sum(1) / 256,
        STEP * (growth * (1 - times)).sum(1) / 256,
    )
    frames = np.empty((FRAMES, MODES + 1), np.complex128)
    before, after = np.zeros_like(modes), np.zeros_like(modes)
    for frame in range(-SETTLE, FRAMES):
        for _ in range(STEPS_PER_FRAME):
            _force(modes, wavenumbers, before)
            for n in range(MODES + 1):
                modes[n] = decay[n] * modes[n] + first[n] * before[n]
            _force(modes, wavenumbers, after)
            for n in range(MODES + 1):
                modes[n] += second[n] * (after[n] - before[n])
        if frame >= 0:
            frames[frame] = modes
    return frames


def truth(length: float, viscosity: float) -> str | None:
    return PHASES[np.searchsorted(WAVELENGTHS, length / (2 * np.pi * np.sqrt(viscosity)))]


SYSTEM = System(
    {"length": (5.5, 16.0), "viscosity": (0.9, 1.2)},
    "field",
    simulate,
    truth,
    "The linear stability of the flat front, of one cell and of two",
    noisy=False,
)
