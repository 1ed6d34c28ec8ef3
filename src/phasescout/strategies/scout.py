"""The default search: an even budget over the phases found, probes between them, and steady exploration."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array, Arrays, stream
from phasescout.features.protocol import FeatureMap
from phasescout.space.space import Space
from phasescout.strategies.library import Library, Status
from phasescout.strategies.scouting.planner import Planner, Proposal, spread_out
from phasescout.strategies.scouting.survey import Survey, take_survey
from phasescout.strategies.scouting.tactics import Tactics

FIRST_RUNS = 16
SURVEYED = 1200
"""A survey takes at most this many runs, which keeps the cost of a choice flat."""
MISS = 0.2
"""A run that was meant for a phase and missed it counts as this much of one, so a fluke is given up."""


@dataclass(frozen=True)
class Account:
    """For each phase, what it has had, and how well the runs that were meant for it have fared."""

    effort: Array
    miss_rate: Array


class ScoutStrategy:
    batch = 8

    def __init__(self, feature_map: FeatureMap, seed: int = 0, tactics: Tactics | None = None) -> None:
        self.feature_map, self.seed, self.tactics = feature_map, seed, tactics or Tactics()
        self.finished = 0
        """How many runs had finished at the last survey."""
        self.surveyed: Array = np.empty(0, np.int32)
        self.lineage: Array = np.empty((0, 2), np.int32)
        """The latest runs that were meant to show their parent's phase, each with that parent."""
        self._survey: Survey | None = None

    def propose(self, library: Library, space: Space, count: int, rng: Generator) -> Array:
        finished = np.flatnonzero(library.status != Status.PENDING)
        if len(finished) < FIRST_RUNS or not len(library.accepted):
            return spread_out(library.points, space, count, rng)
        survey = self.survey(library, finished)
        recent = np.arange(max(0, len(library) - SURVEYED), len(library))
        planner = Planner(survey, library.points[recent[~np.isin(recent, self.surveyed)]], space, rng)
        account = self.account(survey)
        points, lineage = np.empty((count, space.dimensions)), []
        for index in range(count):
            proposal = self.choose(planner, account, rng.random()) or planner.explore()
            points[index] = space.snap(space.draw(rng)) if proposal is None else proposal.point
            planner.reserve(points[index])
            if proposal is not None and proposal.parent is not None:
                lineage.append((len(library) + index, self.surveyed[proposal.parent]))
        self.lineage = np.concatenate([self.lineage, np.array(lineage, np.int32).reshape(-1, 2)])[-SURVEYED:]
        return points

    def choose(self, planner: Planner, account: Account, lot: float) -> Proposal | None:
        """Make one move, and enter it in the account."""
        shares = planner.survey.shares
        only_one_phase = len(shares) == 2
        exploring = 0.5 if only_one_phase else self.tactics.exploring
        if lot < exploring:
            return planner.explore()
        if lot < exploring + self.tactics.probing * np.clip(150 / self.finished, 0.1, 1.0) ** 1.5:
            return planner.probe()
        owed = np.flatnonzero(shares)
        neediest = owed[np.argmin(account.effort[owed] / shares[owed])]
        account.effort[neediest] += 1
        return planner.serve(neediest, account.miss_rate[neediest], self.tactics.screening)

    def survey(self, library: Library, finished: Array) -> Survey:
        """Renewed once the finished runs have grown by a twenty-fifth, or by an eighth of a full survey."""
        stale = len(finished) > self.finished + min(self.finished // 25, SURVEYED // 8)
        if stale or not np.isin(self.surveyed, library.accepted).any():
            self.finished, self._survey = len(finished), None
            if len(finished) > SURVEYED:
                latest = np.append(finished[-SURVEYED // 8 :], library.accepted[-1])
                drawn = stream(self.seed, "survey", len(finished)).permutation(finished)
                finished = np.union1d(drawn[: SURVEYED - len(latest)], latest)
            self.surveyed = finished.astype(np.int32)
        if self._survey is None:
            self._survey = take_survey(library, self.surveyed, self.feature_map, self.tactics)
        return self._survey

    def account(self, survey: Survey) -> Account:
        phases = len(survey.shares)
        rows = np.minimum(np.searchsorted(self.surveyed, self.lineage), len(self.surveyed) - 1)
        run_known, parent_known = (self.surveyed[rows] == self.lineage).T
        got, meant = survey.phase[rows].T
        tries, misses, under_way = (
            np.bincount(meant[parent_known & which], minlength=phases)
            for which in (run_known, run_known & (got != meant), self.lineage[:, 0] > self.surveyed[-1])
        )
        effort = np.bincount(survey.phase, minlength=phases) + MISS * misses + under_way
        return Account(effort, misses / (tries + 4) * self.tactics.adapting_steps)

    def state(self) -> Arrays:
        return {"finished": np.array(self.finished), "surveyed": self.surveyed, "lineage": self.lineage}

    def restore(self, state: Arrays) -> None:
        if state:
            self.finished, self.surveyed, self.lineage = (
                int(state["finished"]),
                state["surveyed"],
                state["lineage"],
            )
            self._survey = None
