"""Kuramoto's oscillators under a periodic drive, as Childs and Strogatz analysed them.

θ_i' = ω_i − detuning + K × mean over j of sin(θ_j − θ_i) − forcing × sin θ_i, in the frame of the drive.
The frequencies are Lorentzian of width 1. The crowd follows the drive or keeps a rhythm of its own.
"""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.development._oscillators import lorentzian, turned
from phasescout.benchmarks.maps.system import System

CLOCKS, STEP, STEPS_PER_FRAME, SETTLE, FRAMES = 200, 0.01, 10, 150, 300
ROUNDING = 0.04
"""The share of the forcing over which this many oscillators blur the boundary."""


def simulate(forcing: float, detuning: float, coupling: float, rng: Generator) -> Array:
    """(300, 200) phases relative to the drive, from a random start."""
    start = np.exp(2j * np.pi * rng.random(CLOCKS))
    spins = np.exp(0.5j * STEP * (lorentzian(CLOCKS) - detuning))
    return np.angle(_follow(start, spins, float(forcing), float(coupling))[SETTLE:])


@kernel(fastmath=True, error_model="numpy")
def _follow(units: Array, half_spins: Array, forcing: float, coupling: float) -> Array:
    movie = np.empty((SETTLE + FRAMES, CLOCKS), np.complex128)
    for frame in range(len(movie)):
        for _ in range(STEPS_PER_FRAME):
            total = 0j
            for i in range(CLOCKS):
                units[i] *= half_spins[i]
                total += units[i]
            pull = STEP * (forcing + coupling / CLOCKS * total)
            for i in range(CLOCKS):
                units[i] = half_spins[i] * turned(units[i], (pull * units[i].conjugate()).imag)
        for i in range(CLOCKS):
            movie[frame, i] = units[i]
    return movie


def _infinite(forcing: float, detuning: float, coupling: float) -> str:
    """Whether z' = (K (1 − |z|²) / 2 − 1 − i detuning) z + forcing (1 − z²) / 2 has a stable fixed point."""
    u = np.polynomial.Polynomial([0, 1])  # |z|²
    gain = coupling * (1 - u) / 2 - 1
    balance = 4 * u * ((gain * (1 + u)) ** 2 + (detuning * (1 - u)) ** 2) - (forcing * (1 - u**2)) ** 2
    for square in (
        root.real for root in map(complex, balance.roots()) if not root.imag and 0 < root.real < 1
    ):
        z = -2 * square / forcing * (gain(square) / (1 - square) + 1j * detuning / (1 + square))
        direct, mirrored = coupling * (0.5 - square) - 1 - 1j * detuning - forcing * z, coupling * square / 2
        if direct.real < 0 and abs(direct) > mirrored:
            return "entrained"
    return "own rhythm"


def truth(forcing: float, detuning: float, coupling: float) -> str | None:
    return agreed(_infinite(forcing * (1 + shift), detuning, coupling) for shift in (-ROUNDING, ROUNDING))


SYSTEM = System(
    {"forcing": (0.3, 5.0), "detuning": (0.5, 5.0), "coupling": (3.5, 7.0)},
    "phases",
    simulate,
    truth,
    "Linear stability of the fixed points of Ott and Antonsen's equation",
    noisy=False,
)
