"""Ising's model on the square lattice, with a coupling of either sign."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.development._ising import ROUNDING, sample
from phasescout.benchmarks.maps.system import System

CRITICAL = 2 / np.arcsinh(1)


def simulate(coupling: float, temperature: float, rng: Generator) -> Array:
    return sample(coupling, 0.0, temperature, rng)


def truth(coupling: float, temperature: float) -> str | None:
    coldness = CRITICAL * abs(coupling) / temperature
    if abs(coldness - 1) < ROUNDING:
        return None
    if coldness < 1:
        return "paramagnet"
    return "ferromagnet" if coupling > 0 else "antiferromagnet"


SYSTEM = System(
    {"coupling": (-1.0, 1.0), "temperature": (0.3, 3.5)},
    "field",
    simulate,
    truth,
    "Exact: order sets in at sinh(2|J|/T) = 1 (Onsager)",
    noisy=True,
)
