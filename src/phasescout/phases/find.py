"""Find the phases among a study's good runs: its regimes, divided further only at real gaps."""

import numpy as np

from phasescout.arrays import Array
from phasescout.features.protocol import FeatureMap
from phasescout.phases.gaps import divide, squared_distances

SAMPLE = 500
"""A regime's gaps are sought among at most this many of its runs; the rest join the run most like them."""
MOST_PARTS = 8


def graded(coordinates: Array, feature_map: FeatureMap) -> Array:
    """The coordinates that vary. Those in the user's units weigh no more together than four of them would."""
    entries = feature_map.entries(coordinates.shape[1])
    raw = np.array([entry.scale is None for entry in entries])
    weighted = coordinates * np.where(raw, min(1.0, 2 / np.sqrt(max(1, raw.sum()))), 1.0)
    varies = np.ptp(weighted, axis=0) > 0
    return weighted[:, varies] if varies.any() else weighted[:, :1]


def embed(features: Array, feature_map: FeatureMap) -> Array:
    """(runs, k) coordinates in which distance means difference of behaviour."""
    if not len(features):
        return np.empty((0, 1))
    names, regime = np.unique(feature_map.regimes(features), return_inverse=True)
    return np.hstack(
        [graded(feature_map.coordinates(features), feature_map), 0.5 * np.eye(len(names))[regime]]
    )


def parts_of(values: Array, points: Array, centres: Array | None) -> Array:
    """Label the runs of one regime by dividing it for as long as there are gaps."""
    sample = np.linspace(0, len(values) - 1, min(len(values), SAMPLE)).astype(int)
    labels, undivided = np.zeros(len(sample), int), [0]
    while undivided and labels.max() + 1 < MOST_PARTS:
        part = undivided.pop(0)
        members = np.flatnonzero(labels == part)
        side = divide(values[sample[members]], points[sample[members]], centres)
        if side is not None:
            undivided += [part, labels.max() + 1]
            labels[members[side]] = undivided[-1]
    if len(sample) == len(values):
        return labels
    if not labels.any():
        return np.zeros(len(values), int)
    chunks = np.array_split(values, len(values) // 2000 + 1)
    return np.concatenate(
        [labels[squared_distances(chunk, values[sample]).argmin(axis=1)] for chunk in chunks]
    )


def label_phases(regimes: Array, coordinates: Array, points: Array, feature_map: FeatureMap) -> Array:
    """`find_phases`, for a caller that already has the runs' regimes and coordinates."""
    values = coordinates[:, [entry.divides for entry in feature_map.entries(coordinates.shape[1])]]
    names, regime = np.unique(regimes, return_inverse=True)
    labels = np.zeros(len(regimes), int)
    for index in range(len(names)):
        inside = regime == index
        centres = None if inside.all() else np.median(values[~inside], axis=0)
        labels[inside] = MOST_PARTS * index + parts_of(values[inside], points[inside], centres)
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-sizes, kind="stable"))[labels]


def find_phases(features: Array, points: Array, feature_map: FeatureMap) -> Array:
    """A label for each run, from 0 for the phase with the most runs. `points` lie in the unit cube."""
    if not len(features):
        return np.empty(0, int)
    return label_phases(feature_map.regimes(features), feature_map.coordinates(features), points, feature_map)
