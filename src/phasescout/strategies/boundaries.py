"""Searches that are all about boundaries: that of `refine`, and the default one where runs come labelled."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array, Arrays, stream
from phasescout.base.threads import one_thread
from phasescout.features.protocol import FeatureMap
from phasescout.phases.layout import squared_distances
from phasescout.phases.predict import Predictor
from phasescout.space.space import Space
from phasescout.strategies.known import known_phases
from phasescout.strategies.library import Library, Status
from phasescout.strategies.scouting.refining import Front, front_of, wishes

RENEWAL = 24
"""The walls are fitted anew once the finished runs have grown by one part in so many."""
FIRST_RUNS, EXPLORING = 14, 0.1
"""The share of runs that look for new phases and islands is the second, plus the first over the runs."""
FINEST = 1e-4
"""Of a knob's range. What boundaries with smaller errors leave goes to looking for new ones."""
PROBES, CANDIDATES = 512, 128
UNSEEN = -1


class BoundaryStrategy:
    """It proposes fewer runs than it is asked for, or none, once the boundaries are within the tolerance."""

    batch = 8

    def __init__(self, feature_map: FeatureMap, tolerance: float, between: Array | None = None) -> None:
        """`between` has an entry for each run so far: 0 or 1 in the two chosen phases, and 2 elsewhere."""
        self.feature_map, self.tolerance, self.between = feature_map, tolerance, between
        self.in_view: Array = np.empty(0, np.int32)
        self._front: Front | None = None

    @one_thread()
    def propose(self, library: Library, space: Space, count: int, rng: Generator) -> Array:
        points = np.empty((0, space.dimensions))
        while len(points) < count and (point := self.next_point(library, space, points)) is not None:
            points = np.vstack([points, point])
        finished = np.flatnonzero(library.status != Status.PENDING)
        if not len(points) and len(finished) > len(self.in_view):  # only the latest runs can say it is done
            self.restore({"in view": finished})
            return self.propose(library, space, count, rng)
        return points

    def next_point(self, library: Library, space: Space, proposed: Array) -> Array | None:
        finished = np.flatnonzero(library.status != Status.PENDING)
        is_whole = (library.status[self.in_view] != Status.PENDING).all()
        if len(finished) > len(self.in_view) * (1 + 1 / RENEWAL) or not is_whole:
            self.restore({"in view": finished})
        if not (library.status[self.in_view] == Status.OK).any():
            return None
        self._front = self._front or self._survey(library, space)
        waiting = space.snap(np.delete(library.points, self.in_view, axis=0))
        return self._front.best(np.vstack([waiting, proposed]), self.tolerance)

    def _survey(self, library: Library, space: Space) -> Front:
        ids, failed = self.in_view, library.status[self.in_view] == Status.FAILED
        _, found = known_phases(library, ids[~failed], self.feature_map, space)
        labels = np.full(len(ids), found.phases.count)
        labels[~failed] = found.phases.labels
        predictor = Predictor(space.snap(library.points[ids]), labels, space.choices, stream(0, "predictor"))
        return front_of(predictor, space, self.wanted(library, labels, failed))

    def wanted(self, library: Library, labels: Array, failed: Array) -> Array:
        """Numbers change, so a phase is known by its runs. One that is new may be the edge of either."""
        is_phase = np.bincount(labels, failed) == 0
        if self.between is None:
            return np.outer(is_phase, is_phase)
        known = self.in_view < len(self.between)
        votes = np.zeros((len(is_phase), 3))
        np.add.at(votes, (labels[known], self.between[self.in_view[known]]), 1)
        sides = np.where(votes.any(axis=1), votes.argmax(axis=1), UNSEEN)
        is_chosen = is_phase & (sides < 2)
        return np.outer(is_chosen, is_chosen) & (sides[:, None] != sides)

    def state(self) -> Arrays:
        return {"in view": self.in_view}

    def restore(self, state: Arrays) -> None:
        self.in_view, self._front = state.get("in view", self.in_view[:0]).astype(np.int32), None


class LabelStrategy(BoundaryStrategy):
    """A label gives no hint of a phase nearby, so a run either fills a hole or draws a boundary."""

    def __init__(self, feature_map: FeatureMap) -> None:
        super().__init__(feature_map, FINEST)

    def propose(self, library: Library, space: Space, count: int, rng: Generator) -> Array:
        points, probes = np.empty((0, space.dimensions)), space.snap(space.sample(PROBES + count, rng))
        while len(points) < count:
            is_exploring = rng.random() < EXPLORING + FIRST_RUNS / (len(library) + len(points) + 1)
            point = None if is_exploring else self.next_point(library, space, points)
            if point is None:
                point = widest_hole(
                    np.vstack([space.snap(library.points), points]), rng.permutation(probes)[:PROBES]
                )
            points = np.vstack([points, point])
        return points

    def wanted(self, library: Library, labels: Array, failed: Array) -> Array:
        return wishes(labels, np.isin(self.in_view, library.accepted), failed)


def widest_hole(taken: Array, probes: Array) -> Array:
    """The probe that brings the space nearest to a run. That farthest from all runs would lie in a corner."""
    gaps = squared_distances(probes, taken).min(axis=1, initial=probes.shape[1])
    gains = np.maximum(gaps - squared_distances(probes[:CANDIDATES], probes), 0).sum(axis=1)
    return probes[gains.argmax()]
