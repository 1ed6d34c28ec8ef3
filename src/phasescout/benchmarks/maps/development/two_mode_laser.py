"""Two modes of a laser, with spontaneous emission: E' = (gain − |E|² − competition |E_other|²) E + noise."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.system import System

STEP, STEPS_PER_SAMPLE, SAMPLES = 0.05, 6, 3000
DIFFUSION = 1e-4
ROUNDING = 3 * np.sqrt(DIFFUSION)
"""The net gain over which spontaneous emission rounds a threshold."""


def simulate(first_gain: float, second_gain: float, competition: float, rng: Generator) -> Array:
    """(3000, 2): the intensities, from the moment the pump is switched on."""
    return _lase(float(first_gain), float(second_gain), float(competition), rng)


@kernel()
def _lase(first_gain: float, second_gain: float, competition: float, rng: Generator) -> Array:
    intensities = np.empty((SAMPLES, 2))
    first = second = 0j
    kick = np.sqrt(2 * DIFFUSION * STEP)
    for step in range(SAMPLES * STEPS_PER_SAMPLE):
        one, two = first.real**2 + first.imag**2, second.real**2 + second.imag**2
        intensities[step // STEPS_PER_SAMPLE] = one, two
        first *= 1 + STEP * (first_gain - one - competition * two)
        second *= 1 + STEP * (second_gain - two - competition * one)
        first += kick * complex(rng.normal(), rng.normal())
        second += kick * complex(rng.normal(), rng.normal())
    return intensities


def truth(first_gain: float, second_gain: float, competition: float) -> str | None:
    """A mode lases if it has a net gain while the other runs alone."""
    first = first_gain - competition * max(second_gain, 0)
    second = second_gain - competition * max(first_gain, 0)
    if min(abs(first), abs(second)) < ROUNDING:
        return None
    return ("off", "first mode", "second mode", "both modes")[(first > 0) + 2 * (second > 0)]


SYSTEM = System(
    {"first_gain": (-0.5, 1.0), "second_gain": (-0.5, 1.0), "competition": (0.0, 0.8)},
    "series",
    simulate,
    truth,
    "Exact: the linear stability of the steady states without noise",
    noisy=True,
)
