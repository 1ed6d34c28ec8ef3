"""The default search: an even budget over the phases found, with probes between them and steady exploration."""

import numpy as np
from numpy.random import Generator

from phasescout.arrays import Array, Arrays, stream
from phasescout.features.protocol import FeatureMap
from phasescout.library import Library, Status
from phasescout.space import Space
from phasescout.strategies.scouting.planner import NO_PARENT, Planner, emptiest, T
from phasescout.strategies.scouting.survey import Survey, take_survey

FIRST_RUNS = 16
SURVEYED = 1200
"""A survey takes at most this many runs, which keeps the cost of a choice flat."""
T.update(explore=0.12, probe=0.2, miss=0.3)


class ScoutStrategy:
    batch = 8

    def __init__(self, feature_map: FeatureMap, seed: int = 0) -> None:
        self.feature_map, self.seed = feature_map, seed
        self.finished = 0
        """How many runs had finished at the last survey."""
        self.surveyed = np.empty(0, np.int32)
        self.lineage = np.empty((0, 2), np.int32)
        """The latest runs that were meant to show their parent's phase, each with that parent."""
        self._view: Survey | None = None

    def propose(self, library: Library, space: Space, count: int, rng: Generator) -> Array:
        finished = np.flatnonzero(library.status != Status.PENDING)
        if len(finished) < FIRST_RUNS or not len(library.accepted):
            return self.spread_out(library, space, count, rng)
        survey = self.view(library, finished)
        recent = np.arange(max(0, len(library) - SURVEYED // 3), len(library))
        waiting = np.setdiff1d(recent, self.surveyed, assume_unique=True)
        planner = Planner(survey, library.points[waiting], space, rng)
        effort = self.effort(survey)
        points, lineage = np.empty((count, space.dimensions)), self.lineage.tolist()
        for index in range(count):
            lot = rng.random()
            if lot < T["explore"] or (len(survey.shares) == 2 and lot > 0.6):
                choice = planner.explore()
            elif lot < T["explore"] + T["probe"]:
                choice = planner.probe()
            else:
                owed = np.flatnonzero(survey.shares)
                neediest = owed[np.argmin(effort[owed] / survey.shares[owed])]
                effort[neediest] += 1
                choice = planner.serve(neediest)
            points[index], parent = choice or planner.explore() or (space.draw(rng), NO_PARENT)
            planner.reserve(points[index])
            if parent != NO_PARENT:
                lineage.append([len(library) + index, self.surveyed[parent]])
        self.lineage = np.array(lineage[-SURVEYED:], np.int32).reshape(-1, 2)
        return points

    def spread_out(self, library: Library, space: Space, count: int, rng: Generator) -> Array:
        points = library.points[-SURVEYED:]
        known = len(points)
        for _ in range(count):
            points = np.vstack([points, emptiest(points[-SURVEYED:], space, rng)])
        return points[known:]

    def view(self, library: Library, finished: Array) -> Survey:
        """The survey, renewed once enough new runs have finished."""
        if len(finished) > self.finished + min(self.finished // 25, SURVEYED // 8):
            self.finished, self._view = len(finished), None
            if len(finished) > SURVEYED:
                rng = stream(self.seed, "survey", len(finished))
                finished = np.union1d(rng.choice(finished, SURVEYED, replace=False), library.accepted[-1:])
            self.surveyed = finished.astype(np.int32)
        if self._view is None:
            self._view = take_survey(library, self.surveyed, self.feature_map)
        return self._view

    def effort(self, survey: Survey) -> Array:
        """The runs that each phase has had. Misses count a little, so that a fluke is given up in the end."""
        effort = np.bincount(survey.phase, minlength=len(survey.shares)).astype(float)
        rows = np.minimum(np.searchsorted(self.surveyed, self.lineage), len(self.surveyed) - 1)
        known = self.surveyed[rows] == self.lineage
        got, meant = survey.phase[rows].T
        cost = np.where(known[:, 0], T["miss"] * (got != meant), self.lineage[:, 0] > self.surveyed[-1])
        return effort + np.bincount(meant, cost * known[:, 1], len(effort))

    def state(self) -> Arrays:
        return {"finished": np.array(self.finished), "surveyed": self.surveyed, "lineage": self.lineage}

    def restore(self, state: Arrays) -> None:
        if state:
            self.finished, self._view = int(state["finished"]), None
            self.surveyed, self.lineage = state["surveyed"], state["lineage"]
