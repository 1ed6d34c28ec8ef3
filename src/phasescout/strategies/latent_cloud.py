"""The latent points of a library: their bounding box and nearest neighbours."""

import numpy as np
from numpy.random import Generator

from phasescout.arrays import Array


class LatentCloud:
    """Each round moves every point, and a scan for each of its goals costs no more than building a tree.

    So that the scan runs along memory, points are columns. The last row holds −|point|²/2: the nearest point
    is then the one whose column has the largest product with (goal, 1).
    """

    def __init__(self) -> None:
        self._columns = np.empty((1, 0))
        self._count = 0

    def __len__(self) -> int:
        return self._count

    @property
    def points(self) -> Array:
        return self._columns[:-1, : self._count].T

    def extend(self, points: Array) -> None:
        start, end = self._count, self._count + len(points)
        if not start:
            self._columns = np.empty((points.shape[1] + 1, 0))
            self._low, self._high = points[0], points[0]
        if end > self._columns.shape[1]:
            self._columns = np.pad(self._columns, ((0, 0), (0, end)))
        added = self._columns[:-1, start:end]
        added[:] = points.T
        self._columns[-1, start:end] = -0.5 * np.square(points, order="C").sum(axis=1)
        self._low = np.minimum(self._low, added.min(axis=1))
        self._high = np.maximum(self._high, added.max(axis=1))
        self._count = end

    def draw_goals(self, count: int, rng: Generator) -> Array:
        return self._low + (self._high - self._low) * rng.random((count, len(self._low)))

    def nearest(self, goals: Array) -> Array:
        """The index of the point nearest to each goal; of equal points, the first."""
        columns = self._columns[:, : self._count]
        goals = np.concatenate([goals, np.ones((len(goals), 1))], axis=1)
        # Not BLAS, which rounds equal points differently according to their place and its threads.
        return np.array([np.einsum("k,kn->n", goal, columns).argmax() for goal in goals], np.intp)
