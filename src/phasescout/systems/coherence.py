"""Kuramoto's order parameter."""

import numpy as np

from phasescout.base.arrays import Array


def coherence(phases: Array) -> Array:
    """|mean of exp(iθ)| over the last axis: 1 in synchrony, near 0 where the phases are spread."""
    return np.hypot(np.cos(phases).mean(axis=-1), np.sin(phases).mean(axis=-1))


def population_coherence(phases: Array, populations: int) -> Array:
    """(..., oscillators), population by population, to (..., populations)."""
    return coherence(phases.reshape(*phases.shape[:-1], populations, phases.shape[-1] // populations))
