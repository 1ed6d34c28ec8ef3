"""Kuramoto's model with two Lorentzian humps of frequencies, at ±ω_0, as solved by Martens and others."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.development._oscillators import lorentzian, mean_field
from phasescout.benchmarks.maps.system import System

OSCILLATORS, STEP = 300, 0.04
ROUNDING = 0.05
"""The share by which so few oscillators blur a threshold of the coupling."""


def simulate(coupling: float, separation: float, rng: Generator) -> Array:
    """(200, 300): the phases. `separation` is ω_0, and each hump has the width 1."""
    hump = lorentzian(OSCILLATORS // 2)
    frequencies = np.concatenate([hump - separation, hump + separation])
    return mean_field(frequencies, np.full(OSCILLATORS, coupling), STEP, rng)


def _infinite(coupling: float, separation: float) -> str | None:
    growth = coupling / 4 - 1 + np.sqrt(max(coupling**2 / 16 - separation**2, 0))
    # Each squared coherence of the humps is steady at one angle between them, which holds one separation.
    squares = np.linspace(0, 1, 200, endpoint=False)
    cosines = 4 / (coupling * (1 - squares)) - 1
    held = coupling / 4 * (1 + squares) * np.sqrt(np.maximum(1 - cosines**2, 0))
    if separation < held.max():
        return "partial synchrony" if growth > 0 else None  # bistable
    return "standing wave" if growth > 0 else "incoherent"


def truth(coupling: float, separation: float) -> str | None:
    return agreed(_infinite(coupling * (1 + shift), separation) for shift in (-ROUNDING, ROUNDING))


SYSTEM = System(
    {"coupling": (0.5, 9.0), "separation": (0.0, 4.0)},
    "phases",
    simulate,
    truth,
    "The fixed points of Ott and Antonsen's equations, and the stability of incoherence",
    noisy=False,
)
