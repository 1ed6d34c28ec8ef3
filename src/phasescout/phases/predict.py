"""The phase at parameters that were not run, from the runs nearby."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from scipy.spatial import KDTree

from phasescout.base.arrays import Array
from phasescout.phases.neighbours import Neighbours
from phasescout.phases.projection import find_relevance
from phasescout.phases.voting import vote

VOTERS = 24
SPARSE_VOTERS = 10
RARE = 8
"""A label with fewer runs had no say in which knobs matter, so it votes only where all knobs are near."""
PLACES_AT_ONCE = 1000


class Predictor:
    """Points lie in the unit cube. Labels count from 0, and failure is a label like any other."""

    def __init__(self, points: Array, labels: Array, choices: Sequence[int], rng: Generator) -> None:
        """`choices` gives the number of values of each categorical knob, and 0 for a knob with an order."""
        self.labels = labels
        self.label_count = int(labels.max()) + 1
        self._choices = choices
        columns = self._columns(points)
        owner = np.repeat(np.arange(len(choices)), np.maximum(choices, 1))
        relevance = find_relevance(columns, owner, labels, rng)
        self.importance = relevance.importance
        self._projection = relevance.projection
        self._places = columns @ self._projection
        self._tree = KDTree(self._places)
        self._neighbours = Neighbours(self._places, rng)
        self._unprojected = KDTree(columns)
        self._is_rare = np.bincount(labels)[labels] < RARE

    def nearest(self, points: Array) -> Array:
        """The row of the run that speaks for each point."""
        return self._neighbours(self._columns(points) @ self._projection, 1)[1][:, 0]

    def probabilities(self, points: Array) -> Array:
        """(points, labels)."""
        return self._votes(self._columns(points), np.full(len(points), -1))

    def left_out(self, rows: Array) -> Array:
        """The probabilities at these runs, from the other runs alone."""
        return self._votes(self._unprojected.data[rows], rows)

    def _votes(self, columns: Array, silent: Array) -> Array:
        """`silent` gives, for each place, the row of a run that may not vote there."""
        places, votes = columns @ self._projection, np.empty((len(columns), self.label_count))
        for start in range(0, len(places), PLACES_AT_ONCE):
            part = slice(start, start + PLACES_AT_ONCE)
            _, close = self._tree.query(places[part], np.arange(min(VOTERS, len(self.labels))) + 1)
            # Beside a crowd, the closest runs all belong to it, and the other side would have no voice.
            gaps, sparse = self._neighbours(places[part], SPARSE_VOTERS)
            voters = np.sort(np.hstack([close, np.where(np.isfinite(gaps), sparse, close[:, :1])]), axis=1)
            present = (np.diff(voters, axis=1, prepend=-1) > 0) & (voters != silent[part, None])
            if self._is_rare[voters].any():
                reach = self._unprojected.query(columns[part], [min(VOTERS, len(self.labels))])[0]
                apart = np.linalg.norm(self._unprojected.data[voters] - columns[part, None], axis=2)
                present &= ~self._is_rare[voters] | (apart <= reach * (1 + 1e-9))
            offsets = self._places[voters] - places[part, None]
            votes[part] = vote(offsets, self.labels[voters], present, self.label_count)
        return votes

    def _columns(self, points: Array) -> Array:
        """A column for each value of a categorical knob, so that no two values are nearer than two others."""
        return np.column_stack(
            [
                np.eye(count)[np.minimum(unit * count, count - 1).astype(int)] if count else unit
                for unit, count in zip(points.T, self._choices, strict=True)
            ]
        )
