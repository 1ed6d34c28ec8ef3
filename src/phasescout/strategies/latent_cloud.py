"""The latent points of a library: their bounding box and nearest neighbours."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.strategies.library import Rows

MOST_PRODUCTS, FEWEST_GOALS = 2**20, 32
"""Goals times points at once, 4 MB; but enough goals to be worth a pass over the points."""
ROUNDING = 2.0**-23
"""Of one operation in single precision."""
SMALLEST, LARGEST = 1e-20, 1e20
"""Squared diagonals of a box between these are far from the ends of single precision."""


class LatentCloud:
    """Each round moves every point, and a scan for each of its goals costs no more than building a tree.

    So that the scan runs along memory, it reads columns: a point's offset x from the first, over −|x|²/2.
    The nearest point is then the one whose column has the largest product with (the goal's offset, 1).
    """

    def __init__(self) -> None:
        self._rows = Rows(np.empty((0, 0)))

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def points(self) -> Array:
        return self._rows.array

    def extend(self, points: Array) -> None:
        start, end = len(self), len(self) + len(points)
        if not start:
            self._rows, self._columns = Rows(points[:0]), np.empty((points.shape[1] + 1, 0))
            self._origin = self._low = self._high = points[0].copy()
        if end > self._columns.shape[1]:
            self._columns = np.hstack([self._columns, np.empty((len(self._columns), end))])
        self._rows.extend(points)
        offsets = np.subtract(points, self._origin, order="C")
        self._columns[:-1, start:end] = offsets.T
        self._columns[-1, start:end] = -0.5 * (offsets * offsets).sum(axis=1)
        across = points.T.copy()
        self._low = np.minimum(self._low, np.minimum.reduce(across, axis=1))
        self._high = np.maximum(self._high, np.maximum.reduce(across, axis=1))
        self._sides = self._high - self._low

    def draw_goals(self, count: int, rng: Generator) -> Array:
        return self._low + self._sides * rng.random((count, len(self._low)))

    def nearest(self, goals: Array) -> Array:
        """The index of the point nearest to each goal in the box; of equal points, the first."""
        if len(goals) > (step := max(MOST_PRODUCTS // len(self), FEWEST_GOALS)):
            return np.concatenate([self.nearest(goals[at : at + step]) for at in range(0, len(goals), step)])
        columns, factors = self._columns[:, : len(self)], np.empty((len(goals), len(self._columns)))
        factors[:, :-1], factors[:, -1] = goals - self._origin, 1
        if len(goals) > 1 and SMALLEST < (diagonal := float(self._sides.dot(self._sides))) < LARGEST:
            nearest, doubtful = _roughly_largest(factors, columns.astype(np.float32), diagonal)
        else:
            nearest, doubtful = np.empty(len(goals), np.intp), np.arange(len(goals))
        for row in doubtful.tolist():
            # Not BLAS, which rounds equal points differently according to their place and its threads.
            nearest[row] = np.einsum("k,kn->n", factors[row], columns).argmax()
        return nearest


def _roughly_largest(factors: Array, columns: Array, diagonal: float) -> tuple[Array, Array]:
    """Each row's best column in single precision, and the rows in which rounding may have decided.

    A product's terms add up to at most 1.5 squared diagonals, which bounds its error.
    """
    products = factors.astype(np.float32).dot(columns)
    best, tie = products.argmax(axis=1), 2 * (len(columns) + 3) * ROUNDING * diagonal
    products.ravel()[best + np.arange(0, products.size, products.shape[1])] -= tie
    return best, (products.argmax(axis=1) != best).nonzero()[0]
