"""The latent points of a library: their bounding box and nearest neighbours."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.strategies.library import Rows


class LatentCloud:
    """Each round moves every point, and a scan for each of its goals costs no more than building a tree.

    So that the scan runs along memory, it reads columns: a point's offset x from the first, over −|x|²/2.
    The nearest point is then the one whose column has the largest product with (the goal's offset, 1).
    """

    def __init__(self) -> None:
        self._rows = Rows(np.empty((0, 0)))

    def __len__(self) -> int:
        return len(self.points)

    @property
    def points(self) -> Array:
        return self._rows.array

    def extend(self, points: Array) -> None:
        start, end = len(self), len(self) + len(points)
        if not start:
            self._rows, self._columns = Rows(points[:0]), np.empty((points.shape[1] + 1, 0))
            self._origin = self._low = self._high = points[0].copy()
        if end > self._columns.shape[1]:
            self._columns = np.pad(self._columns, ((0, 0), (0, end)))
        self._rows.extend(points)
        offsets = np.subtract(points, self._origin, order="C")
        self._columns[:-1, start:end] = offsets.T
        self._columns[-1, start:end] = -0.5 * (offsets * offsets).sum(axis=1)
        self._low = np.minimum(self._low, points.min(axis=0))
        self._high = np.maximum(self._high, points.max(axis=0))

    def draw_goals(self, count: int, rng: Generator) -> Array:
        return self._low + (self._high - self._low) * rng.random((count, len(self._low)))

    def nearest(self, goals: Array) -> Array:
        """The index of the point nearest to each goal; of equal points, the first."""
        columns, factors = self._columns[:, : len(self)], np.empty((len(goals), len(self._columns)))
        factors[:, :-1], factors[:, -1] = goals - self._origin, 1
        # Not BLAS, which rounds equal points differently according to their place and its threads.
        return np.array([np.einsum("k,kn->n", row, columns).argmax() for row in factors], np.intp)
