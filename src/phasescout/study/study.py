"""The search loop: ask for parameters, tell what the system did."""

import copy
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.space.axes import Fixed
from phasescout.space.constraints import Constraint
from phasescout.space.space import Space
from phasescout.strategies.protocol import Strategy
from phasescout.study import clock_vote, remeasuring
from phasescout.study.acceptance import Chance, good_scores, steered
from phasescout.study.batches import Block, check_pairs, in_order, is_batch
from phasescout.study.keeping import KEEP_MB, checked_size
from phasescout.study.ledger import Ledger
from phasescout.study.measuring import Measurer, Observes
from phasescout.study.planning import Planning
from phasescout.study.results import Result, failure
from phasescout.study.runs import Run, whole_number
from phasescout.study.steps import Steps

if TYPE_CHECKING:
    from phasescout.features.protocol import FeatureMap
    from phasescout.study.edits import Editor

MOST_AT_ONCE = 1_000_000


class Study(Steps):
    def __init__(
        self,
        ranges: Mapping[str, Any],
        *,
        path: str | os.PathLike[str] | None = None,
        seed: int = 0,
        observes: Observes | None = None,
        strategy: str | Strategy = "scout",
        constraint: Constraint | None = None,
        steering: Chance | None = None,
        keep_mb: float | None = None,
        assume_unchanged: bool = False,
    ) -> None:
        """With `path`, the study lives in that folder, and continues the one that is there.

        The arguments that are not listed here are those of `phasescout.explore`.

        observes: by default what the folder remembers, or else "series".
        steering: gives the probability that a run with these features is accepted as a parent.
        keep_mb: the size beyond which a run's observation is thinned. 0 keeps none.
            By default what the folder remembers, or else 32.
        assume_unchanged: continue a stored study although the code of its functions was edited.
        """
        self.space, self.seed = Space(ranges, constraint), whole_number("seed", seed, 0)
        self.steering = steering
        keep_mb = None if keep_mb is None else checked_size(keep_mb)
        self._ledger = Ledger(self.space.dimensions)
        self._planning = Planning(strategy, self.seed, self._ledger)
        self._terms = None
        # The strategy's state is noted in memory too, against Ctrl-C during the next proposal. A bare loop
        # of objects has no time for that, and `together` notes it once at its end.
        self._notes_state = path is not None or isinstance(strategy, str) or not callable(observes)
        if path is None:
            self.space.check_choices()
            observes = "series" if observes is None else observes
            self.measurer = Measurer(observes, KEEP_MB if keep_mb is None else keep_mb)
        else:
            from phasescout.study import terms

            self._terms, self.measurer = terms.Terms.enter(
                path, self.space, self.seed, observes, strategy, keep_mb
            )
            self._ledger, self._terms.assume_unchanged = self._terms.folder, assume_unchanged
            self._catch_up(self._terms)

    @classmethod
    def open(cls, path: str | os.PathLike[str], **options: Any) -> Self:
        """The study in a folder, with the ranges and options that it has, but for those given here."""
        from phasescout.study.terms import stored_arguments

        return cls(**stored_arguments(path) | options, path=path)

    def __repr__(self) -> str:
        return f"<Study of {', '.join(self.space.names)}; {self.library.tally}>"

    @property
    def path(self) -> Path | None:
        return self._terms.folder.path if self._terms else None

    @property
    def kind(self) -> str:
        return self.measurer.kind

    @property
    def feature_map(self) -> "FeatureMap":
        return self.measurer.feature_map

    @property
    def strategy(self) -> Strategy:
        return self._planning.strategy(self._ledger, self.measurer)

    def ask(self, count: int = 1) -> list[Run]:
        """New runs to measure. They are pending until they are told, and hold nothing up."""
        count = whole_number("The number of runs", count, 1, MOST_AT_ONCE)
        with self._ledger.together():
            self.plan(count)
            return self.hand_out(count)

    def tell(
        self, run: int | Run | Sequence[int | Run] | Array, observation: Any, *, replace: bool = False
    ) -> None:
        """Record what a run gave. NaN or infinity fails it. A wrong shape is refused, and it stays pending.

        run: its id. Or a list of ids, which are told in order and saved as one commit. If one of these is
            refused, those before it stay told, and the same call goes on once the cause is mended.
        observation: for a list of ids, a list or an array with an entry for each.
        replace: correct a result that was told before.
        """
        if type(run) is int or not is_batch(run):
            self.record(run, self.measure(observation), replace=replace)
            return
        with self._ledger.together():
            check_pairs(runs := self.all_known(run), observation)
            results: Iterator[Result] = map(self.measure, observation)
            if Block.suits(observation, self._ledger, self.measurer):
                block = Block(observation, self._ledger, self.measurer)
                if self.steering is None and self._ledger.history.steered is None and block.enter(runs):
                    return
                results = block.results()
            refusal = in_order(runs, results, partial(self.record, replace=replace))
        if refusal:
            raise refusal

    def fail(self, run: int, reason: str = "failed", *, replace: bool = False) -> None:
        """Record that a run gave no result. It keeps its place on the map, with this reason."""
        self.record(run, failure(str(reason)), replace=replace)

    def add(self, parameters: Mapping[str, Any], observation: Any) -> int:
        """Import a measurement that the study did not ask for, and return its id."""
        return self.add_result(self.space.encode(parameters), self.measure(observation))

    def steer(self, scores: str | os.PathLike[str]) -> None:
        """Take a file saved from the atlas page: its edits, and to look more where its scores are high."""
        from phasescout.steering.runs import read_run_scores
        from phasescout.study.edit_columns import edit_columns, new_edits
        from phasescout.tables.reading import read_table

        with self._ledger.together():
            table, history = read_table(Path(scores), ["id", "score"]), self._ledger.history
            given = read_run_scores(table, self.library, history.digests())
            for edit in new_edits(table, self.editor()) if edit_columns(table) else ():
                self._ledger.record(edit)
            if history.steered or min(given.values()) < 1:
                self.steer_by_runs(given)

    def steer_by_runs(self, scores: Mapping[int, float]) -> None:
        with self._ledger.together():
            if event := steered(self._ledger.history, self.measurer, self.seed, scores):
                self._ledger.record(event)
        if self._planning.untrained == "random" and len(self.library.accepted) < len(self.library.good):
            message = "The random strategy takes no notice of scores. They steer a study of scout or paper."
            warnings.warn(message, stacklevel=3)

    @property
    def scores(self) -> dict[int, float]:
        """The score in force for each good run; empty if the study was never steered."""
        if not (given := self._ledger.history.steered) or not len(good := self.library.good):
            return {}
        each = good_scores(self.library, self.measurer, given.anchors, given.scores)
        return dict(zip(good.tolist(), each.tolist(), strict=True))

    def view(self, observes: Observes | None = None) -> Self:
        """The study for reading, with other features or today's version of its own. Nothing is stored."""
        self.refresh()
        history = self._ledger.history
        if (
            observes is None
            and not remeasuring.stale(history, self.measurer)
            and not clock_vote.misread(history)
        ):
            return self
        view = copy.copy(self)
        view.measurer = self.measurer if observes is None else Measurer(observes, 0)
        view._ledger = remeasuring.viewed(self._ledger, view.measurer, all_runs=observes is not None)
        clock_vote.read_alike(view._ledger, view.measurer)
        view._planning, view._terms = copy.copy(self._planning), None
        return view

    def save(self, path: str | os.PathLike[str]) -> Self:
        """Copy the study into a new folder, and return the copy. It is how one without `path` is kept."""
        from phasescout.study.folder import holds_study
        from phasescout.study.saving import copy_runs

        if holds_study(path):
            raise InputError(f"{path} holds a study already. Give another folder.")
        with self._ledger.together():
            copied = type(self)(
                {**self.space.axes, **{name: Fixed(value) for name, value in self.space.fixed.items()}},
                path=path,
                seed=self.seed,
                observes=self.measurer.observes,
                strategy=self._planning.untrained,
                constraint=self.space.constraint,
                steering=self.steering,
                keep_mb=self.measurer.keep_mb,
            )
            with copied._ledger.together():
                copy_runs(self._ledger, copied._ledger)
        return copied

    def editor(self) -> "Editor":
        """It knows the phases as they are now, and makes the events that change them."""
        from phasescout.study.edits import Editor

        view = self.view()
        return Editor(view.library, view.space, view.feature_map)
