"""Time series of one to three channels, which are the same signal at different delays."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.generator.hidden import State
from phasescout.benchmarks.maps.generator.renderings.shapes import (
    TURN,
    Render,
    leaning,
    sharpened,
    shown,
    texture,
)

TIMES = np.arange(1536)[:, None]
GOLDEN = (np.sqrt(5) - 1) / 2
SUBHARMONICS = {1: (), 2: (2,), 3: (2, 4), 4: (2, 4, 8), 5: (3,)}
"""By count: a cascade of doublings, and then a window of period 3."""


def _delays(rng: Generator) -> Array:
    return np.cumsum(rng.uniform(0.5, 2, rng.integers(1, 4)))


def _angle(period: float, delays: Array, state: State, rng: Generator) -> Array:
    return TURN * (TIMES / (period * np.exp(0.3 * state.dials[0])) + 24 * rng.random()) - delays


def cycle(rng: Generator) -> Render:
    """A cycle whose crests repeat after 1, 2, 4, 8 or 3 turns."""
    period, delays, depth = rng.uniform(16, 26), _delays(rng), rng.uniform(0.12, 0.25)

    def render(state: State, rng: Generator) -> Array:
        angle = _angle(period, delays, state, rng)
        wave = sharpened(leaning(angle, state.dials[1]), state.dials[2])
        swell = sum(depth * 0.7**k * np.cos(angle / n + 0.7) for k, n in enumerate(SUBHARMONICS[state.count]))
        return shown((wave + 1) * (1 + swell) - 1, state)

    return render


def torus(rng: Generator) -> Render:
    """A cycle modulated at a fixed irrational share of its frequency, so that it never locks."""
    period, delays = rng.uniform(16, 26), _delays(rng)

    def render(state: State, rng: Generator) -> Array:
        angle = _angle(period, delays, state, rng)
        swell = 0.25 * (1.2 + np.tanh(state.dials[1])) * np.cos(GOLDEN**3 * angle)
        return shown((sharpened(np.cos(angle), state.dials[2]) + 1) * (1 + swell) - 1, state)

    return render


def bursts(rng: Generator) -> Render:
    """As many spikes as the count, and then a pause."""
    period, delays = rng.uniform(90, 120), _delays(rng) / 4

    def render(state: State, rng: Generator) -> Array:
        angle = _angle(period, delays, state, rng)
        spacing = 0.6 + 0.12 * np.tanh(state.dials[1])
        width = spacing * (0.17 + 0.04 * np.tanh(state.dials[2]))
        spikes = sum(np.exp((np.cos(angle - k * spacing) - 1) / width**2) for k in range(state.count))
        return shown(2 * np.asarray(spikes), state)

    return render


def resonance(rng: Generator) -> Render:
    """Noise through a linear filter, whose frequency and correlation time change."""
    period = rng.uniform(16, 40)

    def render(state: State, rng: Generator) -> Array:
        wave = texture(rng, (len(TIMES),), period * np.exp(0.4 * state.dials[0]), np.exp(state.dials[1]))
        return shown(sharpened(wave, state.dials[2]), state)

    return render
