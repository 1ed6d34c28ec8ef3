"""Noise that is added to an observation, with a size and a correlation time that follow the knobs."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from scipy.signal import lfilter

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.generator import surfaces

SHAPES = ("ramp", "sigmoid", "bump", "wave")
MOST_MEMORY = 0.9
"""The correlation of one time's noise with the next."""

Noise = Callable[[Array, tuple[int, ...], Generator], Array]


def noise(rng: Generator, knobs: int, largest: float, timed: bool) -> Noise:
    """In half of the systems its size falls, by up to a factor of 5, and in half it has a memory."""
    grid = surfaces.even_grid(knobs)
    quiet, slow = (surfaces.profile(rng, grid, SHAPES) for _ in range(2))
    fall = rng.uniform(2, 5) if rng.random() < 0.5 else 1
    longest = rng.uniform(0.5, MOST_MEMORY) if timed and rng.random() < 0.5 else 0

    def draw(point: Array, shape: tuple[int, ...], rng: Generator) -> Array:
        memory, white = longest * slow(point), rng.normal(size=shape)
        white[1:] *= np.sqrt(1 - memory**2)
        return largest / fall ** quiet(point) * lfilter([1], [1, -memory], white, axis=0)

    return draw
