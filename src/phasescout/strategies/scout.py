"""The default search: an even budget over the phases found, probes between them, and steady exploration."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array, Arrays, stream
from phasescout.base.threads import one_thread
from phasescout.features.protocol import FeatureMap
from phasescout.phases.find import stage
from phasescout.phases.layout import nearest_rows
from phasescout.space.space import Space
from phasescout.strategies.library import Library, Status
from phasescout.strategies.scouting.outlook import VARIETY_FROM, Outlook, take_outlook
from phasescout.strategies.scouting.planner import Planner, Proposal, spread_out
from phasescout.strategies.scouting.refining import refine
from phasescout.strategies.scouting.tactics import Tactics

FIRST_RUNS = 16
IN_VIEW = 1000
"""An outlook takes at most this many runs, which keeps the cost of a choice flat."""
LEAD_RUNS = 8
"""A group with fewer runs comes first, for the finder cannot judge it yet."""
LEAD_TURNS = 0.9
"""But only for this share of the turns, since a noisy system offers leads without end."""
PERSISTENCE = 0.7
"""Of the turns for borders, this share refines. Of the rest, this share probes and the others explore."""
STEERED = 2
"""Half the runs on a border fall on its far side, so such moves fade with this power of the wanted share."""
YOUNG, GROWN = 150, 600
"""In runs. Probing thins out after the first, and exploring after the second."""
EAGER = 0.2
"""While a young study has a lead to follow, exploring gets only this much of its share."""
MISS = 0.3
"""A run that was meant for a group and missed it counts as this much of one, so a fluke is given up."""


@dataclass(frozen=True)
class Account:
    """For each group, what it has had, and how well the runs that were meant for it have fared."""

    effort: Array
    miss_rate: Array


def is_near_accepted(library: Library, points: Array) -> Array | bool:
    """How scores steer the first runs: whether the nearest good run to each point was accepted."""
    if len(library.accepted) in (0, len(good := library.good)):
        return True
    return np.isin(good[nearest_rows(points, library.points[good])], library.accepted)


class ScoutStrategy:
    batch = 8

    def __init__(self, feature_map: FeatureMap, seed: int = 0, tactics: Tactics | None = None) -> None:
        self.feature_map, self.seed, self.tactics = feature_map, seed, tactics or Tactics()
        self.finished = 0
        """How many runs had finished at the last outlook."""
        self.in_view: Array = np.empty(0, np.int32)
        self.lineage: Array = np.empty((0, 2), np.int32)
        """The latest runs that were meant to join their parent's group, each with that parent."""
        self._outlook: Outlook | None = None

    @one_thread()
    def propose(self, library: Library, space: Space, count: int, rng: Generator) -> Array:
        finished = np.flatnonzero(library.status != Status.PENDING)
        if len(finished) < FIRST_RUNS or not len(library.accepted):
            return spread_out(library.points, space, count, rng, partial(is_near_accepted, library))
        outlook = self.outlook(library, finished, space)
        recent = np.arange(max(0, len(library) - IN_VIEW), len(library))
        planner = Planner(outlook, library.points[recent[~np.isin(recent, self.in_view)]], space, rng)
        account = self.account(outlook)
        points, lineage = np.empty((count, space.dimensions)), []
        for index in range(count):
            proposal = self.choose(planner, account, rng.random()) or planner.explore()
            points[index] = space.snap(space.draw(rng)) if proposal is None else proposal.point
            planner.reserve(points[index])
            if proposal is not None and proposal.parent is not None:
                lineage.append((len(library) + index, self.in_view[proposal.parent]))
        self.lineage = np.concatenate([self.lineage, np.array(lineage, np.int32).reshape(-1, 2)])[-IN_VIEW:]
        return points

    def choose(self, planner: Planner, account: Account, lot: float) -> Proposal | None:
        """Make one move, and enter it in the account. A move with nothing to offer passes its turn on."""
        outlook, tactics = planner.outlook, self.tactics
        wanted = planner.wanted
        youth = np.clip(YOUNG / self.finished, 0.1, 1.0) ** 1.5
        owed = np.flatnonzero(outlook.shares)
        owed = owed[np.argsort(account.effort[owed] / outlook.shares[owed], kind="stable")]
        is_lead = account.effort[owed[0]] < LEAD_RUNS * min(1.0, outlook.shares[owed[0]])
        pace = np.interp(self.finished, (YOUNG, 2 * YOUNG), (EAGER, 1.0)) if is_lead else 1.0
        if (lot := lot - tactics.exploring * wanted * pace * min(1.0, GROWN / self.finished) ** 2) < 0:
            return planner.explore()
        if (lot := lot - tactics.probing * youth * wanted**STEERED) < 0:
            return planner.probe()
        mapping = min(1.0, VARIETY_FROM / self.finished) ** 3 * wanted**STEERED
        if not (is_lead and planner.rng.random() < LEAD_TURNS):
            if planner.rng.random() < tactics.settling * mapping and (proposal := planner.settle()):
                return proposal
            if planner.rng.random() < tactics.refining * mapping:
                # What borders leave, once they are finely drawn, goes to finding new ones.
                found = refine(planner) if planner.rng.random() < PERSISTENCE else None
                return found or (planner.probe() if planner.rng.random() < PERSISTENCE else None)
        for group in owed.tolist():
            if proposal := planner.serve(group, account.miss_rate[group], tactics.screening):
                account.effort[group] += 1
                return proposal
            account.effort[group] = np.inf  # there is no room left beside its runs
        return None

    def outlook(self, library: Library, finished: Array, space: Space) -> Outlook:
        """Renewed at each stage, so that it shares the reruns' phases, and between stages until grown."""
        parts = 2 if len(finished) < GROWN else 1
        stale = stage(len(finished), parts) > stage(self.finished, parts)
        stale |= len(finished) > self.finished + IN_VIEW // 4
        if stale or not np.isin(self.in_view, library.accepted).any():
            self.finished, self._outlook = len(finished), None
            if len(finished) > IN_VIEW:
                latest = np.append(finished[-IN_VIEW // 4 :], library.accepted[-1])
                drawn = stream(self.seed, "view", len(finished)).permutation(finished)
                finished = np.union1d(drawn[: IN_VIEW - len(latest)], latest)
            self.in_view = finished.astype(np.int32)
        if self._outlook is None:
            self._outlook = take_outlook(library, self.in_view, self.feature_map, space, self.tactics)
        return self._outlook

    def account(self, outlook: Outlook) -> Account:
        groups = len(outlook.shares)
        rows = np.minimum(np.searchsorted(self.in_view, self.lineage), len(self.in_view) - 1)
        run_known, parent_known = (self.in_view[rows] == self.lineage).T
        got, meant = outlook.group[rows].T
        tries, misses, under_way = (
            np.bincount(meant[parent_known & which], minlength=groups)
            for which in (run_known, run_known & (got != meant), self.lineage[:, 0] > self.in_view[-1])
        )
        effort = np.bincount(outlook.group, minlength=groups) + MISS * misses + under_way
        return Account(effort, misses / (tries + 4) * self.tactics.adapting_steps)

    def state(self) -> Arrays:
        return {"finished": np.array(self.finished), "surveyed": self.in_view, "lineage": self.lineage}

    def restore(self, state: Arrays) -> None:
        if state:
            self.finished, self.in_view, self.lineage = (
                int(state["finished"]),
                state["surveyed"],
                state["lineage"],
            )
            self._outlook = None
