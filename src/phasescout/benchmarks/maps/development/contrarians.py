"""Hong and Strogatz's conformists, drawn to the mean field with strength 1, and contrarians, repelled by it.

In the π state the two camps stand opposite each other. In the travelling wave one chases the other round the
circle, in either direction.
"""

import numpy as np
from numpy.random import Generator
from scipy.optimize import brentq

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.development._oscillators import lorentzian, mean_field
from phasescout.benchmarks.maps.system import System

OSCILLATORS, WIDTH, STEP = 400, 0.03, 0.2
"""The width is that of the Lorentzian of frequencies."""
ROUNDING = 0.015
"""So few oscillators blur a threshold by this share of conformists."""


def simulate(conformists: float, repulsion: float, rng: Generator) -> Array:
    """(200, 400): the phases, the conformists' first."""
    count = round(conformists * OSCILLATORS)
    camps = (count, OSCILLATORS - count)
    frequencies = WIDTH * np.concatenate([lorentzian(camp) for camp in camps])
    return mean_field(frequencies, np.repeat([1, -repulsion], camps), STEP, rng)


def _infinite(conformists: float, repulsion: float) -> str:
    shares, couplings = np.array([conformists, 1 - conformists]), np.array([1, -repulsion])
    if shares @ couplings <= 2 * WIDTH:
        return "incoherent"

    def coherences(field: float) -> Array:
        return couplings * field / (WIDTH + np.hypot(WIDTH, couplings * field))

    camps = coherences(brentq(lambda field: shares @ coherences(field) / field - 1, 1e-9, 1))
    # Each camp turns towards or from the other, and the angle between them returns to π at the summed rate.
    restoring = (couplings * (camps + 1 / camps)) @ (shares * camps)[::-1]
    return "π state" if restoring > 0 else "travelling wave"


def truth(conformists: float, repulsion: float) -> str | None:
    return agreed(_infinite(conformists + shift, repulsion) for shift in (-ROUNDING, 0, ROUNDING))


SYSTEM = System(
    {"conformists": (0.05, 0.95), "repulsion": (0.1, 1.0)},
    "phases",
    simulate,
    truth,
    "Linear stability of incoherence and of the π state, in Ott and Antonsen's equations",
    noisy=False,
)
