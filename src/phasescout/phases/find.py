"""Find the phases among a study's good runs: its regimes, divided further only at real gaps."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.protocol import FeatureMap
from phasescout.phases.gaps import divide, squared_distances, volume_weights
from phasescout.phases.relevance import knob_weights

SAMPLE = 1200
"""Gaps are sought among at most this many runs; the rest join the run most like them."""
MOST_PARTS = 8
FLUKE = 0.2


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


def parts_of(values: Array, points: Array, weights: Array, centres: Array | None) -> Array:
    """Label the runs of one regime by dividing it for as long as there are gaps."""
    labels, undivided = np.zeros(len(values), int), [0]
    while undivided and labels.max() + 1 < MOST_PARTS:
        part = undivided.pop(0)
        members = np.flatnonzero(labels == part)
        side = divide(values[members], points[members], weights[members], centres)
        if side is not None:
            undivided += [part, labels.max() + 1]
            labels[members[side]] = undivided[-1]
    return labels


def nearest_rows(queries: Array, references: Array) -> Array:
    chunks = np.array_split(queries, len(queries) * len(references) // 2_000_000 + 1)
    return np.concatenate([squared_distances(chunk, references).argmin(axis=1) for chunk in chunks])


def by_size(labels: Array) -> Array:
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-sizes, kind="stable"))[labels]


def label_phases(regime: Array, coordinates: Array, points: Array, feature_map: FeatureMap) -> Array:
    """`find_phases`, given each run's regime as a number, and `points` scaled by the knobs' weights."""
    values = coordinates[:, [entry.divides for entry in feature_map.entries(coordinates.shape[1])]]
    weights = np.zeros(len(regime))
    sample = np.linspace(0, len(regime) - 1, min(len(regime), SAMPLE)).astype(int)
    weights[sample] = volume_weights(points[sample])
    labels = MOST_PARTS * regime
    for index in np.unique(regime[sample]):
        inside = regime == index
        seen, unseen = inside & (weights > 0), inside & (weights == 0)
        others = ~inside & (weights > 0)
        centres = np.median(values[others], axis=0) if others.any() else None
        parts = parts_of(values[seen], points[seen], weights[seen], centres)
        labels[seen] += parts
        if parts.any() and unseen.any():
            labels[unseen] += parts[nearest_rows(values[unseen], values[seen])]
    return by_size(labels)


def absorb_flukes(labels: Array, behaviour: Array) -> Array:
    """Join a phase of one or two runs among many to a phase that they hardly differ from."""
    sizes = np.bincount(labels)[labels]
    rare = (sizes <= 2) & (sizes <= len(labels) / 50)
    if rare.all() or not rare.any():
        return labels
    like = np.flatnonzero(~rare)[nearest_rows(behaviour[rare], behaviour[~rare])]
    close = np.linalg.norm(behaviour[rare] - behaviour[like], axis=1) < FLUKE
    joined = labels.copy()
    joined[rare] = np.where(close, labels[like], labels[rare])
    return by_size(joined)


def find_phases(features: Array, points: Array, feature_map: FeatureMap) -> Array:
    """A label for each run, from 0 for the phase with the most runs. `points` lie in the unit cube."""
    if not len(features):
        return np.empty(0, int)
    coordinates = feature_map.coordinates(features)
    behaviour = graded(coordinates, feature_map)
    regime = np.unique(feature_map.regimes(features), return_inverse=True)[1]
    scaled = points * knob_weights(points, behaviour, regime)
    return absorb_flukes(label_phases(regime, coordinates, scaled, feature_map), behaviour)
