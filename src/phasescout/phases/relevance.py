"""Learn which knobs matter, as the metric under which neighbours behave most alike.

This is neighbourhood components analysis (Goldberger et al. 2004) with one weight for each knob.
"""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.layout import squared_distances

STEPS = 12
QUERIES, REFERENCES = 128, 384
FLOOR = 0.02
"""No knob is ruled out for good."""


def knob_weights(points: Array, behaviour: Array) -> Array:
    """For each knob, the length of its range in that metric; the longest is 1."""
    runs, dimensions = points.shape
    if dimensions < 3 or runs < 8:
        return np.ones(dimensions)
    references = np.linspace(0, runs - 1, min(runs, REFERENCES)).astype(int)
    own = np.linspace(0, len(references) - 1, min(runs, QUERIES)).astype(int)
    queries = references[own]
    unlike = np.minimum(4 * squared_distances(behaviour[queries], behaviour[references]), 1)
    here, there = (points[rows].astype(np.float32) for rows in (queries, references))
    logs = np.zeros(dimensions, np.float32)
    for _ in range(STEPS):
        weights = np.exp(logs)
        distances = squared_distances(here * weights, there * weights)
        distances[np.arange(len(own)), own] = np.inf
        distances -= distances.min(axis=1, keepdims=True)
        # A kernel that spans several neighbours cannot lean on one close copy of a run.
        width = np.partition(distances, min(8, runs - 2), axis=1)[:, min(8, runs - 2), None] + 1e-9
        pull = np.exp(np.maximum(-distances / width, -30))
        pull /= pull.sum(axis=1, keepdims=True)
        pull *= (unlike - (pull * unlike).sum(axis=1, keepdims=True)) / width
        gain = (
            pull.sum(axis=1) @ here**2 + pull.sum(axis=0) @ there**2 - 2 * ((pull @ there) * here).sum(axis=0)
        )
        gain = gain * weights
        logs += 0.6 * gain / (np.abs(gain).max() + 1e-12)
        logs = np.maximum(logs - logs.max(), np.log(FLOOR))
    return np.exp(logs).astype(float)
