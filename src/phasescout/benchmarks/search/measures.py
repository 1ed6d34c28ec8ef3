"""Measures of a search, from the true labels of its runs in the order run."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.curiosity.metrics.coverage import entropy

SIGHTINGS = 5


def effective_number(labels: Array) -> float:
    """exp(entropy): how many equally sampled labels would be as diverse."""
    return float(np.exp(entropy(labels)))


def running_counts(phases: Array, present: Array) -> Array:
    """(..., runs) to (..., runs, phases): how often each phase has been seen after each run."""
    return np.cumsum(phases[..., None] == present, axis=-2)


def running_effective_number(phases: Array, present: Array) -> Array:
    counts = running_counts(phases, present)
    shares = counts / counts.sum(axis=-1, keepdims=True)
    return 1 / np.prod(shares**shares, axis=-1)


def running_coverage(phases: Array, present: Array) -> Array:
    """The share of the sightings made, where each phase is to be seen five times."""
    return np.minimum(running_counts(phases, present), SIGHTINGS).sum(axis=-1) / (SIGHTINGS * len(present))


def runs_to_reach(curve: Array, level: float) -> float:
    """Infinite if the curve, with a value for each run, never gets there."""
    reached = np.flatnonzero(curve >= level)
    return float(reached[0] + 1) if len(reached) else np.inf


def runs_to_see_all(phases: Array, present: Array) -> float:
    return runs_to_reach(running_coverage(phases, present), 1.0)
