"""The latent points of a library: their bounding box and nearest neighbours."""

import numpy as np
from numpy.random import Generator

from phasescout.arrays import Array
from phasescout.library import Rows


class LatentCloud:
    def __init__(self) -> None:
        self._rows = Rows(np.empty((0, 0)))

    def __len__(self) -> int:
        return len(self.points)

    @property
    def points(self) -> Array:
        return self._rows.array

    def extend(self, points: Array) -> None:
        if len(self):
            self._rows.extend(points)
            self._low = np.minimum(self._low, points.min(axis=0))
            self._high = np.maximum(self._high, points.max(axis=0))
        else:
            self._rows = Rows(points)
            self._low, self._high = points.min(axis=0), points.max(axis=0)

    def draw_goals(self, count: int, rng: Generator) -> Array:
        return self._low + (self._high - self._low) * rng.random((count, len(self._low)))

    def nearest(self, goals: Array) -> Array:
        offsets = (self.points - goal for goal in goals)
        return np.array([np.einsum("ij,ij->i", offset, offset).argmin() for offset in offsets])
