"""The phase at parameters that were not run, from the runs nearby."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from phasescout.arrays import Array
from phasescout.phases.neighbours import Neighbours
from phasescout.phases.projection import find_relevance

VOTERS = 5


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
        self._neighbours = Neighbours(self._places, rng)

    def nearest(self, points: Array) -> Array:
        """The row of the run that speaks for each point."""
        return self._neighbours(self._columns(points) @ self._projection, 1)[1][:, 0]

    def probabilities(self, points: Array) -> Array:
        """(points, labels)."""
        return self._vote(*self._neighbours(self._columns(points) @ self._projection, VOTERS))

    def left_out(self, rows: Array) -> Array:
        """The probabilities at these runs, from the other runs alone."""
        distances, found = self._neighbours(self._places[rows], VOTERS + 1)
        return self._vote(np.where(found == rows[:, None], np.inf, distances), found)

    def _vote(self, distances: Array, found: Array) -> Array:
        # The softening makes runs at the very same place count alike.
        weights = 1 / (distances + 1e-2) ** 3
        votes = np.full((len(found), self.label_count), np.finfo(float).tiny)
        np.add.at(votes, (np.arange(len(found))[:, None], self.labels[found]), weights)
        return votes / votes.sum(axis=1, keepdims=True)

    def _columns(self, points: Array) -> Array:
        """A column for each value of a categorical knob, so that no two values are nearer than two others."""
        return np.column_stack(
            [
                np.eye(count)[np.minimum(unit * count, count - 1).astype(int)] if count else unit
                for unit, count in zip(points.T, self._choices, strict=True)
            ]
        )
