"""The Swift–Hohenberg equation on a ring, with weak noise: u' = r u − (1 + ∂²)² u + δ u² − u³.

The ring holds five waves of the favoured length. A run that settles on four or six is in the same phase.
"""

import numpy as np
from numpy.random import Generator
from scipy.linalg import circulant
from scipy.special import exprel

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._flows import by_growth
from phasescout.benchmarks.maps.system import System

CELLS, LENGTH = 32, 10 * np.pi
STEP, STEPS_PER_FRAME, FRAMES = 0.2, 20, 100
NOISE = 1e-3


def simulate(rate: float, asymmetry: float, rng: Generator) -> Array:
    """(100, 32): u every 4 time units, from zero. The steps are exact in the linear terms."""
    wavenumbers = 2 * np.pi * np.fft.rfftfreq(CELLS, LENGTH / CELLS)
    growth = STEP * (rate - (1 - wavenumbers**2) ** 2)
    carry, respond = (circulant(np.fft.irfft(gain)) for gain in (np.exp(growth), STEP * exprel(growth)))
    return _integrate(carry, respond, float(asymmetry), rng)


@kernel()
def _integrate(carry: Array, respond: Array, asymmetry: float, rng: Generator) -> Array:
    movie, u = np.empty((FRAMES, CELLS)), np.zeros(CELLS)
    for frame in range(FRAMES):
        for _ in range(STEPS_PER_FRAME):
            force = u * u * (asymmetry - u) + NOISE / np.sqrt(STEP) * rng.standard_normal(CELLS)
            u = carry @ u + respond @ force
        movie[frame] = u
    return movie


def truth(rate: float, asymmetry: float) -> str | None:
    return by_growth(rate, STEP * STEPS_PER_FRAME * FRAMES, "flat", "patterned")


SYSTEM = System(
    {"rate": (-0.5, 0.8), "asymmetry": (0.0, 0.7)},
    "field",
    simulate,
    truth,
    "Linear stability: waves grow for r > 0, and the onset is continuous for δ² < 27/38",
    noisy=True,
)
