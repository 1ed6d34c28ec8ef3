"""The search loop: ask for parameters, tell what the system did."""

import copy
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from phasescout.base.arrays import Array, stream
from phasescout.base.errors import InputError
from phasescout.observations.intake import Intake
from phasescout.observations.objects import RunFailed
from phasescout.space.constraints import Constraint
from phasescout.space.space import Space
from phasescout.strategies import table
from phasescout.strategies.library import Library, Status
from phasescout.strategies.protocol import Strategy
from phasescout.study.events import NEW, Asked, Planned, Result, Steered, Told
from phasescout.study.ledger import Ledger
from phasescout.study.results import failure, lost, measure, misfit

if TYPE_CHECKING:
    from phasescout.features.protocol import FeatureMap

MOST_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Run:
    id: int
    parameters: dict[str, Any]


def whole_number(name: str, value: Any, least: int, most: int = 2**63 - 1) -> int:
    is_whole = isinstance(value, int | Integral) or (isinstance(value, float) and value.is_integer())
    if isinstance(value, bool) or not is_whole or not least <= value <= most:
        limits = f"from {least} to {most:,}" if is_whole and value > most else f"of {least} or more"
        raise InputError(f"{name} is {value!r}. Give a whole number {limits}.")
    return int(value)


class Study:
    def __init__(
        self,
        ranges: Mapping[str, Any],
        *,
        path: str | os.PathLike[str] | None = None,
        seed: int = 0,
        observes: str | Callable[[Any], Array] = "series",
        strategy: str | Strategy = "scout",
        constraint: Constraint | None = None,
        steering: Callable[[Array], float] | None = None,
        previews: bool | None = None,
        assume_unchanged: bool = False,
    ) -> None:
        """With `path`, the study lives in that folder, and continues the one that is there.

        `steering` gives the probability that a run with these features is accepted as a parent.
        `previews` keeps a glimpse of each run for the atlas; it is on, except in a bare loop of objects.
        `assume_unchanged` continues a stored study although the code of its functions was edited.
        """
        self.space = Space(ranges, constraint)
        if path is None or not any(Path(path).glob("*")):
            self.space.check_choices()
        self.seed = whole_number("seed", seed, 0)
        self.observes, self.steering, self.assume_unchanged = observes, steering, assume_unchanged
        self.kind = (
            "custom" if callable(observes) and not hasattr(observes, "kind") else self.feature_map.kind
        )
        is_bare = not (isinstance(observes, str) or isinstance(strategy, str) or path)
        self._previews = not is_bare if previews is None else previews
        if isinstance(strategy, str):
            table.check_name(strategy)
        self._untrained = copy.deepcopy(strategy)
        self._strategy = None if isinstance(strategy, str) else strategy
        self.ledger = Ledger(self.space.dimensions)
        self._strategy_follows: object = self.ledger.history.strategy_state
        if path is not None:
            from phasescout.study.folder import open_folder

            self.ledger = open_folder(path, self.space, self.seed, observes, strategy, assume_unchanged)

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        """The study in a folder, with the ranges and options that it was started with."""
        from phasescout.study.folder import stored_arguments

        return cls(**stored_arguments(path), path=path)

    def __repr__(self) -> str:
        return f"<Study of {', '.join(self.space.names)}; {self.library.tally}>"

    @property
    def library(self) -> Library:
        return self.ledger.history.library

    @property
    def repeats(self) -> dict[int, int]:
        """For each rerun with another seed, the id of the run that it repeats."""
        return self.ledger.history.repeats

    @property
    def channels(self) -> list[str] | None:
        """The names of the measured columns, where files gave them."""
        return self.ledger.channels

    @cached_property
    def feature_map(self) -> "FeatureMap":
        from phasescout.features.table import feature_map

        return feature_map(self.observes)

    @property
    def strategy(self) -> Strategy:
        """Rebuilt when the history holds a state that did not come from the strategy at hand."""
        state = self.ledger.history.strategy_state
        if self._strategy is None or self._strategy_follows is not state:
            fresh = copy.deepcopy(self._untrained)
            strategy = table.strategy(fresh, self.feature_map, self.seed) if isinstance(fresh, str) else fresh
            if state:
                strategy.restore(copy.deepcopy(state))
            self._strategy, self._strategy_follows = strategy, state
        return self._strategy

    def ask(self, count: int = 1) -> list[Run]:
        """New runs to measure. They are pending until they are told, and hold nothing up."""
        count = whole_number("The number of runs", count, 1, MOST_AT_ONCE)
        with self.ledger.changing():
            self.plan(count)
            return self.hand_out(count)

    def pending(self) -> list[Run]:
        """The runs that were asked for and not yet told."""
        self.ledger.refresh()
        return [self.run(run) for run in self.library.pending.tolist()]

    def run(self, run: int) -> Run:
        return Run(run, self.space.decode(self.library.points[self.known(run)]))

    def tell(self, run: int, observation: Any, *, replace: bool = False) -> None:
        """NaN or infinity marks the run as failed. A wrong shape is refused, and the run stays pending."""
        self.record(run, self.measure(observation), replace=replace)

    def fail(self, run: int, reason: str = "failed", *, replace: bool = False) -> None:
        self.record(run, failure(str(reason)), replace=replace)

    def add(self, parameters: Mapping[str, Any], observation: Any) -> int:
        """Import a measurement that the study did not ask for, and return its id."""
        return self.add_result(self.space.encode(parameters), self.measure(observation))

    def steer(self, scores: str | os.PathLike[str]) -> None:
        """Look more where the scores are high, by a file saved from the atlas page."""
        from phasescout.steering.runs import read_run_scores

        with self.ledger.changing():
            self.steer_by_runs(read_run_scores(Path(scores), self.library, self.ledger.history.digests))

    def steer_by_runs(self, scores: Mapping[int, float]) -> None:
        from phasescout.steering.runs import chances, in_order

        with self.ledger.changing():
            anchors, values = in_order(scores)
            old = self.ledger.history.steered
            if old and np.array_equal(old.anchors, anchors) and np.array_equal(old.scores, values):
                return
            good = self.library.good
            each = chances(self.library.features[good], self.library, self.feature_map, anchors, values)
            each[np.searchsorted(good, anchors)] = values
            kept = [self._accepts(run, chance) for run, chance in zip(good.tolist(), each, strict=True)]
            self.ledger.record(Steered(anchors, values, good[kept]))

    def run_checks(self, runs: list[int]) -> list[str]:
        from phasescout.steering.runs import run_checks

        return run_checks(self.library, self.ledger.history.digests, runs)

    def preview(self, run: int) -> Array | None:
        return self.ledger.preview(run)

    # The steps that `ask` and `tell` are made of. `explore` and the lab's sheets take them one by one.

    def plan(self, count: int, repeated: Array | None = None) -> None:
        """Line up reruns of the runs `repeated`, and then `count` proposals of the strategy."""
        library, strategy = self.library, self.strategy
        self._strategy_follows = None  # until its new state is on record
        points = strategy.propose(library, self.space, count, stream(self.seed, "ask", len(library)))
        originals = np.full(len(points), NEW)
        if repeated is not None:
            points = np.concatenate([library.points[repeated], points])
            originals = np.concatenate([repeated, originals])
        # Kept in memory too, against Ctrl-C during the next proposal; a bare loop has no time for that.
        state = copy.deepcopy(strategy.state()) if self.ledger.is_durable or self._previews else {}
        self.ledger.record(Planned(len(library), points, originals, state))
        self._strategy_follows = state

    def hand_out(self, most: int) -> list[Run]:
        """Up to `most` of the runs that are lined up."""
        plan, first = self.ledger.history.plan, len(self.library)
        rows = slice(first - plan.first, first - plan.first + most)
        if len(points := plan.points[rows]):
            self.ledger.record(Asked(points, plan.originals[rows]))
        return [Run(first + row, self.space.decode(point)) for row, point in enumerate(points)]

    def measure(self, observation: Any) -> Result:
        try:
            return self._measured(observation if self.kind == "custom" else self._intake(observation))
        except RunFailed as error:
            return lost(error)

    @cached_property
    def _intake(self) -> Intake:
        return Intake(self.kind)

    def _measured(self, observation: Any) -> Result:
        features = self.observes if callable(self.observes) else self.feature_map
        return measure(observation, features, self.kind)

    def known(self, run: Any) -> int:
        if isinstance(run, Run):
            return self.known(run.id)
        if (run := whole_number("The id", run, 0)) >= len(self.library):
            ids = f"its ids go from 0 to {len(self.library) - 1}" if len(self.library) else "it has no runs"
            raise InputError(f"The study has no run {run}: {ids}. Check the id, and the study's folder.")
        return run

    def is_news(self, run: int, result: Result, replace: bool = False) -> bool:
        """False if the run has this result already. Raises `InputError` if it cannot take it."""
        status = self.library.status.item(run)
        if result.features is None:
            if status == Status.FAILED and (not replace or result.reason == self.library.reasons[run]):
                return False
        elif status == Status.OK and result.digest == self.ledger.history.digests[run]:
            return False
        if status != Status.PENDING and not replace:
            has = "a measurement" if status == Status.OK else f"failed ({self.library.reasons[run]})"
            raise InputError(
                f"Run {run} already has {has}, and this is a different result. Check the id. "
                "To correct the earlier result, tell it with replace=True, or --replace."
            )
        if problem := misfit(result, self.library.features.shape[1]):
            is_alone = self.library.good.tolist() == [run]
            if not is_alone:
                raise InputError(f"Run {run} has the {problem}.")
        return True

    def record(self, run: int, result: Result, *, replace: bool = False) -> None:
        with self.ledger.changing():
            if self.is_news(run := self.known(run), result, replace):
                accepted = result.features is not None and self._accepts(run, self._chance(result.features))
                self.ledger.record(Told(run, result, accepted))

    def imported(self, point: Array, result: Result) -> int | None:
        """The run at this very point that has this result already."""
        library, digests = self.library, self.ledger.history.digests
        here = np.flatnonzero(np.abs(library.points[:, 0] - point[0]) < 1e-9).tolist()
        same = (run for run in here if np.allclose(library.points[run], point, 0, 1e-9))
        return next((run for run in same if digests.get(run) == result.digest), None)

    def add_result(self, point: Array, result: Result) -> int:
        with self.ledger.changing():
            if (run := self.imported(point, result)) is None:
                if problem := misfit(result, self.library.features.shape[1]):
                    raise InputError(f"The measurement has the {problem}.")
                run = len(self.library)
                self.ledger.record(Asked(point[None], np.array([NEW])))
                self.record(run, result)
            return run

    def _chance(self, features: Array) -> float:
        chance = 1.0 if self.steering is None else self.steering(features)
        if steered := self.ledger.history.steered:
            from phasescout.steering.runs import chances

            chance *= chances(
                features[None], self.library, self.feature_map, steered.anchors, steered.scores
            )[0]
        return chance

    def _accepts(self, run: int, chance: float) -> bool:
        return bool(chance >= 1 or stream(self.seed, "accept", run).random() < chance)
