"""Arnold's circle map, θ → θ + detuning − coupling sin(2πθ) / 2π, with θ in turns."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel

RANGES = {"detuning": (0.0, 0.5), "coupling": (0.0, 2.0)}


def simulate(detuning: float, coupling: float, *, settle: int = 1000, samples: int = 1000) -> Array:
    """(samples, 2): the point's x and y on the circle, after `settle` iterations."""
    angle = 2 * np.pi * iterate(float(detuning), float(coupling), settle + samples)[settle:]
    return np.column_stack([np.cos(angle), np.sin(angle)])


@kernel()
def iterate(detuning: float, coupling: float, count: int) -> Array:
    """The orbit of 0.1, not wrapped."""
    turns = np.empty(count)
    whole, fraction = 0.0, 0.1
    for i in range(count):
        turns[i] = whole + fraction
        fraction += detuning - coupling / (2 * np.pi) * np.sin(2 * np.pi * fraction)
        whole += np.floor(fraction)
        fraction -= np.floor(fraction)
    return turns
