"""Nearest runs, with each distance counted in units of the spacing of the runs around that run.

A search crowds its runs into rare phases. By plain distance the crowd would own half of the gap between
itself and the sparse runs around it, and a rare phase would look much larger than it is.
"""

import numpy as np
from numpy.random import Generator
from scipy.spatial import KDTree

from phasescout.base.arrays import Array

SPACING_RANK = 5
"""A run's spacing is the distance to this nearest other place that was run."""
REACH = 8.0
"""In spacings. Farther than this, only the most sparsely spaced runs are looked for."""
JITTER = 1e-9
"""Breaks ties at random among runs made at the same place."""


class Neighbours:
    def __init__(self, places: Array, rng: Generator) -> None:
        distinct, which = np.unique(places, axis=0, return_inverse=True)
        rank = min(SPACING_RANK + 1, len(distinct))
        gaps = KDTree(distinct).query(distinct, [rank])[0][:, 0]
        self._spacing = np.maximum(gaps, 1e3 * JITTER)[which.ravel()]
        self._seed = int(rng.integers(2**63))
        places = places + JITTER * rng.standard_normal(places.shape)
        # A tree for each octave of spacing, so that a crowd cannot hide a sparse run that is nearer.
        octave = np.floor(np.log2(self._spacing.max() / self._spacing))
        groups = [np.flatnonzero(octave == level) for level in np.unique(octave)]
        self._trees = [(rows, KDTree(places[rows])) for rows in groups]

    def __call__(self, places: Array, count: int) -> tuple[Array, Array]:
        """The distances and rows of each place's nearest runs, nearest first; inf where none is left."""
        places = places + JITTER * np.random.default_rng(self._seed).standard_normal(places.shape)
        distances = np.full((len(places), count), np.inf)
        nearest = np.zeros((len(places), count), int)
        for level, (rows, tree) in enumerate(self._trees):
            reach = REACH * self._spacing[rows].max() if level else np.inf
            gaps, found = tree.query(places, count + 2, distance_upper_bound=reach)
            near = np.isfinite(gaps[:, 0])
            found = rows[np.minimum(found[near], len(rows) - 1)]
            scaled = np.hstack([distances[near], gaps[near] / self._spacing[found]])
            best = np.argsort(scaled, axis=1)[:, :count]
            distances[near] = np.take_along_axis(scaled, best, axis=1)
            nearest[near] = np.take_along_axis(np.hstack([nearest[near], found]), best, axis=1)
        return distances, nearest
