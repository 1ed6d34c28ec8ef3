"""The steps that `ask` and `tell` are made of. `explore` and the lab's sheets take them one by one."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from phasescout.base.arrays import Array
from phasescout.strategies.protocol import Strategy
from phasescout.study import clock_vote, recording, remeasuring
from phasescout.study.acceptance import Chance, accepts
from phasescout.study.events import NEW, Asked, Noticed, Reopened, Started
from phasescout.study.measuring import Context, Measurer, Observes
from phasescout.study.planning import Planning
from phasescout.study.results import Result
from phasescout.study.runs import Run, Runs

if TYPE_CHECKING:
    from phasescout.provenance.inputs import Use
    from phasescout.study.terms import Terms


class Steps(Runs):
    measurer: Measurer
    steering: Chance | None
    _planning: Planning
    _terms: "Terms | None"
    _notes_state: bool

    @contextmanager
    def together(self) -> Iterator[None]:
        """No other process or thread comes between the changes inside, and a folder gets all or none."""
        with self._ledger.together():
            noted, self._notes_state = self._notes_state, False
            try:
                yield
            finally:
                self._notes_state = noted
            self._planning.note_state(self._ledger)

    @contextmanager
    def running(self, model: Any) -> Iterator[None]:
        """Inside, only this model changes the study. It must be the one that made the runs so far."""
        if self._terms is None:
            with self._ledger.exclusive():
                yield
            return
        with self._terms.alone():
            self._catch_up(self._terms, model)
            with self._terms.watching(model):
                yield

    @contextmanager
    def guided(self, guide: Strategy) -> Iterator[None]:
        """Inside, `guide` stands in for the study's strategy. Runs that were lined up are dropped."""
        self.plan(0)
        self._planning.guide = guide
        try:
            yield
        finally:
            self._planning.guide = None

    @property
    def planned_at(self) -> int:
        """How many runs the study had when it last planned."""
        return self._ledger.history.plan.first

    def plan(self, count: int, repeated: Array | None = None, added: Array | None = None) -> None:
        """Line up reruns of the runs `repeated`, runs at the points `added`, and `count` proposals."""
        with self._ledger.together():
            self._planning.plan(self._ledger, self.measurer, self.space, count, repeated, added)
            if self._notes_state:
                self._planning.note_state(self._ledger)

    def hand_out(self, most: int) -> list[Run]:
        """Up to `most` of the runs that are lined up."""
        with self._ledger.together():
            plan, first = self._ledger.history.plan, len(self.library)
            rows = slice(first - plan.first, first - plan.first + most)
            if len(points := plan.points[rows]):
                self._ledger.record(Asked(points, plan.originals[rows]))
        return list(map(Run, range(first, first + len(points)), self.space.decode_all(points)))

    def measure(self, observation: Any, file: Path | None = None) -> Result:
        """`file` is where the observation came from. A path is read, unless the features are the user's."""
        if self._ledger.history.shape is None:  # another process may have told the first run
            self.refresh()
        history = self._ledger.history
        return self.measurer.measure(observation, history.shape, history.guesses, file)

    def context(self) -> Context:
        """For a run that is measured elsewhere."""
        return self.measurer.context(self._ledger.history.shape, self._ledger.history.guesses)

    def notice(self, used: Mapping[str, "Use"], draws: bool = False) -> None:
        """Note what a run depended on. Raises `Changed` if the earlier runs had other inputs."""
        states = self._terms.check_inputs(used) if self._terms else {}
        if states or draws > self.noticed.draws:
            with self._ledger.together():
                self._ledger.record(Noticed(states, draws))

    def problem_with(self, run: int | None, result: Result) -> str:
        return recording.problem_with(self._ledger.history, run, result)

    def record(self, run: Any, result: Result, *, replace: bool = False, vote: bool = False) -> bool:
        """False if the run had this result already.

        A result of another shape than the other runs' is refused. With `vote` its run fails instead; or,
        while too few runs agree on a shape, it is taken until `settle` is called. The vote on a column
        of times waits for that too, so that the order in which a batch ends changes nothing.
        """
        with self._ledger.together():
            history = self._ledger.history
            if not recording.is_news(history, run := self.known(run), result, replace):
                return False
            result = recording.admitted(history, run, result, vote)
            accepted = accepts(history, self.measurer, self.steering, self.seed, run, result)
            recording.enter(self._ledger, run, result, accepted)
            if not vote:
                clock_vote.read_alike(self._ledger, self.measurer)
            return True

    def add_result(self, point: Array, result: Result) -> int:
        """The id of a new run at this point of the unit cube, or of the one there that has this result."""
        with self._ledger.together():
            if (run := recording.run_with(self._ledger.history, point, result)) is None:
                recording.admitted(self._ledger.history, None, result, vote=False)
                self._ledger.record(Asked(point[None], np.array([NEW])))
                self.record(run := len(self.library) - 1, result)
            return run

    def inherit(self, points: Array, results: list[Result], accepted: Array) -> None:
        """Take over the runs of an earlier search as they are, and whether each may be a parent."""
        with self._ledger.together():
            first = len(self.library)
            self._ledger.record(Asked(points, np.full(len(points), NEW)))
            for row, result in enumerate(results):
                recording.enter(self._ledger, first + row, result, bool(accepted[row]))

    def settle(self) -> list[Run]:
        """Close the votes on the runs' times and shape. Returns the runs that must be made again."""
        with self._ledger.together():
            again = clock_vote.read_alike(self._ledger, self.measurer)
            recording.settle(self._ledger)
        return [self.run(run) for run in again]

    def reopen(self, runs: list[int]) -> None:
        """Make these runs pending again."""
        with self._ledger.together():
            self._ledger.record(Reopened([self.known(run) for run in runs]))

    def clear(self) -> None:
        """Forget every run."""
        with self._ledger.together():
            self._ledger.record(Started(self.space.dimensions))

    def remeasure(self, observes: Observes) -> None:
        """Go on with other features, which every run gets from its kept observation."""
        measurer = Measurer(observes, self.measurer.keep_mb)
        with self._ledger.together():
            if self._terms:
                self._terms.adopt(observes)
            remeasuring.remeasure_all(self._ledger, measurer)
            clock_vote.read_alike(self._ledger, measurer)
        self.measurer = measurer
        if self._terms:
            self._terms.follow(observes)

    def _catch_up(self, terms: "Terms", model: Any = None) -> None:
        """With the code at hand: refuse it, or measure again what other code has measured."""
        if terms.agree(model):
            self.remeasure(self.measurer.observes)
        elif terms.folder.is_writable and remeasuring.stale(self._ledger.history, self.measurer):
            with self._ledger.together():
                remeasuring.remeasure_stale(self._ledger, self.measurer)
                clock_vote.read_alike(self._ledger, self.measurer)
        terms.remember_size(self.measurer.keep_mb)
