"""A first guess at which knobs decide the label. Among 100 knobs, every run is far from every other."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.relevance import knob_weights

MOST_KNOBS = 12
"""So many are weighed together."""
BINS = 6


def knob_lengths(columns: Array, owners: Array, labels: Array) -> Array:
    """For each knob, the length of its range in distances between runs. `owners` gives each column's knob."""
    dependence = np.zeros(owners.max() + 1)
    np.maximum.at(dependence, owners, [_dependence(column, labels) for column in columns.T])
    ranked = np.argsort(-dependence, kind="stable")
    weighed, lengths = np.isin(owners, ranked[:MOST_KNOBS]), np.zeros(len(ranked))
    np.maximum.at(
        lengths, owners[weighed], knob_weights(columns[:, weighed], np.eye(labels.max() + 1)[labels])
    )
    # The others all but drop out, unless they show as much as the first, as in a sum of many knobs.
    return np.maximum(lengths, (dependence / dependence.max()) ** 2)


def _dependence(column: Array, labels: Array) -> float:
    """Pearson's χ² between the label and a column that lies within ±1/2, for each bin but one."""
    cells = BINS * labels + np.clip((column + 0.5) * BINS, 0, BINS - 1).astype(int)
    counts = np.bincount(cells, minlength=BINS * (labels.max() + 1)).reshape(-1, BINS).T
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / len(labels)
    return ((counts - expected) ** 2 / expected).sum() / max(len(counts) - 1, 1) + 1e-9
