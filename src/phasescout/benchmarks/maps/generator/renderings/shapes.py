"""What the renderings share."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from scipy import fft

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.generator.hidden import State

Render = Callable[[State, Generator], Array]
"""Values of order 1, without noise. The generator decides only what a run's initial state would."""
Rendering = Callable[[Generator], Render]
"""Draws what stays the same in all of a system's runs."""

TURN = 2 * np.pi


def sharpened(wave: Array, dial: float) -> Array:
    """A rising function of the wave, from -1 to 1 at those values, that narrows its crests."""
    sharpness = 0.8 * np.exp(0.5 * np.tanh(dial) + 0.2 * dial)
    return (np.exp(sharpness * wave) - np.cosh(sharpness)) / np.sinh(sharpness)


def leaning(angle: Array, dial: float) -> Array:
    """A cosine that rises faster than it falls, still with one crest a turn."""
    return np.cos(angle + 0.4 * (1 + np.tanh(dial)) * np.cos(angle))


def shown(pattern: Array, state: State) -> Array:
    """The last two dials are the amplitude and the level."""
    return state.strength * np.exp(0.5 * state.dials[3]) * pattern + state.dials[4]


def texture(rng: Generator, shape: tuple[int, ...], wavelength: float, waves: float) -> Array:
    """Gaussian noise of variance 1/4 about one wavelength, whose correlations last for so many waves."""
    axes = [*map(fft.fftfreq, shape[:-1]), fft.rfftfreq(shape[-1])]
    frequency = np.sqrt(sum(axis**2 for axis in np.ix_(*axes)))
    gain = 1 / (1 + (TURN * waves * (frequency * wavelength - 1)) ** 2 / 4)
    gain /= 2 * np.sqrt(np.mean(gain**2))
    return fft.irfftn(gain * fft.rfftn(rng.normal(size=shape)), shape)


def gathered(angle: Array, coherence: Array | float) -> Array:
    """The Möbius map that gives evenly spread angles this coherence."""
    return angle - 2 * np.arctan2(coherence * np.sin(angle), 1 + coherence * np.cos(angle))
