"""Borders at which a gap closes and opens again: a feature falls to zero and rises with a corner.

No threshold parts the two sides. But with its sign turned on one of them, such a feature becomes smooth.
"""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from phasescout.base.arrays import Array
from phasescout.phases.protocol import Kind
from phasescout.phases.splits import Runs, Split

CLOSES = 0.05
"""In spans. A feature must come this near to zero."""
MARGIN = 1.2
"""Two runs are on one side if even this many times the slope around them could not reach zero between."""
LEAST_VOLUME = 0.02
SMOOTHER = 0.4
"""Beside the border, turning the sign must cut the misfit of a plane to this share. In a rounded valley
it changes little."""
FEWEST_RUNS = 30
MOST_KNOBS = 4
TRIED = 6


def plane_weights(places: Array, near: Array) -> Array:
    """(runs, neighbours): what each neighbour's value adds to the plane through them, at the run itself."""
    terms = np.concatenate([np.ones((*near.shape, 1)), places[near] - places[:, None]], axis=2)
    gram = terms.swapaxes(1, 2) @ terms + 1e-9 * np.eye(terms.shape[2])
    return np.linalg.solve(gram, terms.swapaxes(1, 2))[:, 0]


def shores(sizes: Array, near: Array, runs: Runs) -> Array | None:
    """1 for the second largest patch that no valley crosses, −1 for other large ones, and 0 for the rest."""
    lengths = np.take_along_axis(runs.layout.distances, near, axis=1)
    slopes = (np.abs(sizes[near] - sizes[:, None]) / (lengths + np.median(lengths) / 4)).max(axis=1)
    steepest = np.maximum(slopes[near], slopes[:, None])
    starts, ranks = np.nonzero(
        np.minimum(sizes[near], sizes[:, None]) > MARGIN * steepest * lengths / 2 + CLOSES / 2
    )
    links = coo_array((np.ones(len(starts)), (starts, near[starts, ranks])), (len(sizes),) * 2)
    patches = connected_components(links, directed=False)[1]
    volumes = np.bincount(patches, runs.layout.volumes)
    if np.count_nonzero(volumes >= LEAST_VOLUME) < 2:
        return None
    return np.where(patches == np.argsort(-volumes)[1], 1.0, -1.0) * (volumes[patches] >= LEAST_VOLUME)


def find_valley(runs: Runs) -> Split | None:
    """Only among features with no noise of their own. A ready map takes sizes and roots, and so makes
    corners of its own wherever a mean passes through zero."""
    places, sizes = runs.layout.places, np.abs(runs.values)
    if len(places) < FEWEST_RUNS or places.shape[1] > MOST_KNOBS:
        return None
    has_one_sign = np.minimum((runs.values > CLOSES).mean(axis=0), (runs.values < -CLOSES).mean(axis=0)) == 0
    closing = np.flatnonzero(has_one_sign & ~runs.noise.any(axis=0) & (sizes.min(axis=0) < CLOSES))
    if not len(closing):
        return None
    near = runs.layout.order[:, 1 : 4 * places.shape[1] + 5]
    weights = plane_weights(places, near)
    for feature in closing[np.argsort(sizes[:, closing].min(axis=0), kind="stable")][:TRIED]:
        size = sizes[:, feature]
        if (signs := shores(size, near, runs)) is None:
            continue
        signs = signs[signs != 0][runs.layout.distances[:, signs != 0].argmin(axis=1)]
        for _ in range(4):
            signs = np.where((weights * (signs * size)[near]).sum(axis=1) > 0, 1.0, -1.0)
        beside = (signs[near] != signs[:, None]).mean(axis=1) >= 0.25
        if beside.sum() < 4:
            continue
        signed, plain = (
            np.median(np.abs((weights * each[near]).sum(axis=1) - each)[beside])
            for each in (signs * size, size)
        )
        if signed < SMOOTHER * plain:
            border = runs.border(
                signs > 0, np.eye(sizes.shape[1])[feature], Kind.CONTINUOUS, True, (signed, plain, -2)
            )
            return Split(border, signs > 0)
    return None
