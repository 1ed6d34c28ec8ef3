"""The phases of 60 oscillators, not wrapped."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.generator.hidden import State
from phasescout.benchmarks.maps.generator.renderings.shapes import TURN, Render, gathered

TIMES = np.arange(128)[:, None]
OSCILLATORS = 60
"""Divides evenly into one to five clusters."""
SPREAD = np.linspace(-1, 1, OSCILLATORS)


def _rotation(state: State, rng: Generator) -> Array:
    return 0.3 * np.exp(0.5 * state.dials[0]) * TIMES + TURN * rng.random()


def _breath(dial: float, rng: Generator) -> Array:
    return np.cos(0.45 * np.exp(0.3 * dial) * TIMES + TURN * rng.random())


def drifting(rng: Generator) -> Render:
    """None locks to another. The strength is their coherence, which breathes."""
    starts, detunings = np.pi * rng.permutation(SPREAD), rng.permutation(SPREAD)

    def render(state: State, rng: Generator) -> Array:
        _, spread, breathing, level, pace = state.dials
        free = starts + 0.12 * np.exp(0.4 * spread) * (2 + detunings) * TIMES
        swing = 0.35 * (1.1 + np.tanh(breathing)) * _breath(pace, rng)
        coherence = np.tanh(state.strength * np.exp(0.3 * level) * (1 + swing))
        return _rotation(state, rng) + gathered(free, coherence)

    return render


def clusters(rng: Generator) -> Render:
    """As many locked clusters as the count. The strength is how much their width breathes."""
    members = rng.permutation(OSCILLATORS)

    def render(state: State, rng: Generator) -> Array:
        _, width, breathing, unevenness, pace = state.dials
        swing = state.strength * 0.25 * (1.2 + np.tanh(breathing)) * _breath(pace, rng)
        places = TURN * members + 0.5 * np.exp(0.5 * np.tanh(width)) * (1 + swing) * SPREAD[members]
        rotation = _rotation(state, rng)
        return rotation + 0.4 * (1.1 + np.tanh(unevenness)) * np.sin(rotation) + places / state.count

    return render
