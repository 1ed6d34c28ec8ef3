"""A vote among the runs around a place, in a metric that is long across the nearest boundary.

The metric is Hastie and Tibshirani's (1996) discriminant adaptive one. A run along the boundary then counts
as nearer than a run across it, so a thin phase is followed between the runs that found it.
"""

import numpy as np

from phasescout.base.arrays import Array

ROUNDNESS = 0.2
"""How much distances along the boundary still count."""
MOST_DIRECTIONS = 16
"""With more, as for a knob with many choices, a few dozen runs cannot shape a metric."""
SOFTENING = 1e-3
"""Makes runs at the very same place count alike."""


def vote(offsets: Array, labels: Array, present: Array, label_count: int) -> Array:
    """(places, labels) probabilities. `offsets` is (places, voters, directions), from place to voter.

    Only the voters marked `present` count. If there are none, all labels are equally likely.
    """
    weights = present / np.maximum(present.sum(axis=1, keepdims=True), 1)
    stretched = offsets
    if offsets.shape[2] <= MOST_DIRECTIONS:
        stretched = offsets @ _metric(offsets, labels, weights)
    distances = np.sqrt((stretched * offsets).sum(axis=2).clip(0))
    votes = np.zeros((len(labels), label_count))
    np.add.at(votes, (np.arange(len(labels))[:, None], labels), weights / (distances + SOFTENING) ** 4)
    votes[~votes.any(axis=1)] = 1
    return votes / votes.sum(axis=1, keepdims=True)


def _metric(offsets: Array, labels: Array, weights: Array) -> Array:
    """W⁻¹ B W⁻¹ + ε W⁻¹, from the scatter within the phases and between them."""

    def scatter(vectors: Array) -> Array:
        return (vectors * weights[..., None]).swapaxes(1, 2) @ vectors

    fellows = (labels[:, :, None] == labels[:, None]) * weights[:, None]
    centres = fellows @ offsets / np.maximum(fellows.sum(axis=2, keepdims=True), 1e-12)
    within, between = scatter(offsets - centres), scatter(centres - weights[:, None] @ offsets)
    # Runs can lie on one line or one point, and then W has no inverse.
    floor = 1e-3 * np.trace(within + between, axis1=1, axis2=2) + 1e-18
    inverse = np.linalg.inv(within + floor[:, None, None] * np.eye(offsets.shape[2]))
    return inverse @ between @ inverse + ROUNDNESS * inverse
