"""Telling a study many results at once: all of them, or none if any is wrong."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.observations.files import read_observation
from phasescout.observations.matching import matched
from phasescout.observations.observation import Observation
from phasescout.study.events import Result
from phasescout.study.results import failure, misfit
from phasescout.study.study import Study

MOST_PROBLEMS = 10
Item = TypeVar("Item")
Made = TypeVar("Made")


@dataclass(frozen=True)
class Report:
    """What the bench says of one run."""

    place: str
    """Where it says so, for messages."""
    run: int | None = None
    parameters: dict[str, Any] = field(default_factory=dict)
    """Of an imported run, which has no id yet."""
    source: Path | Observation | None = None
    reason: str = ""
    """Why it failed, if there is no source."""


@dataclass(frozen=True)
class Receipt:
    measured: list[int] = field(default_factory=list)
    failed: dict[int, str] = field(default_factory=dict)
    known: list[int] = field(default_factory=list)
    """The runs that had this very result already."""


def collected(items: Iterable[Item], make: Callable[[Item], Made]) -> list[Made]:
    """Go on past bad input, so that one message can list all that needs mending."""
    made, problems = [], []
    for item in items:
        try:
            made.append(make(item))
        except InputError as error:
            problems.append(str(error))
    if problems:
        more = [f"... and {len(problems) - MOST_PROBLEMS} more."] if len(problems) > MOST_PROBLEMS else []
        raise InputError("\n".join([*problems[:MOST_PROBLEMS], *more, "Nothing was recorded."]))
    return made


def tell_all(study: Study, reports: Sequence[Report], replace: bool = False) -> Receipt:
    receipt = Receipt()
    with study.ledger.changing():
        review = Review(study, reports, replace)
        checked = collected(reports, review.check)
        if review.channels and review.channels != study.channels:
            study.ledger.name_channels(review.channels)
        for run, point, result in checked:
            run = study.imported(point, result) if run is None else run
            if run is not None and not study.is_news(run, result, replace):
                receipt.known.append(run)
                continue
            if run is None:
                run = study.add_result(point, result)
            else:
                study.record(run, result, replace=replace)
            if result.features is None:
                receipt.failed[run] = result.reason
            else:
                receipt.measured.append(run)
    return receipt


class Review:
    """Checks each report against the study, and against the reports before it."""

    def __init__(self, study: Study, reports: Sequence[Report], replace: bool) -> None:
        self.study, self.replace = study, replace
        # A wrong first measurement must not bind the one that corrects it.
        good = study.library.good.tolist()
        is_bound = bool(good) and not (replace and good == [report.run for report in reports])
        self.channels = study.channels if is_bound else None
        self.size = study.library.features.shape[1] if is_bound else 0
        self._results: dict[int, Result] = {}
        self._files: dict[Path, Report] = {}

    def check(self, report: Report) -> tuple[int | None, Array, Result]:
        try:
            result = self._result(report)
            if report.run is None:
                return None, self.study.space.encode(report.parameters), result
            run = self.study.known(report.run)
            if self._results.setdefault(run, result).digest != result.digest:
                raise InputError(f"run {run} is given twice, with different results. Keep one.")
            self.study.is_news(run, result, self.replace)
            return run, self.study.library.points[run], result
        except InputError as error:
            raise InputError(f"{report.place}: {error}" if report.place else str(error)) from None

    def _result(self, report: Report) -> Result:
        source, name = report.source, "the row"
        if source is None:
            return failure(report.reason)
        if isinstance(source, Path):
            other = self._files.setdefault(source.resolve(), report)
            if (other.run, other.parameters) != (report.run, report.parameters):
                raise InputError(f"{source} is also named at {other.place}. Give each run its own file.")
            source, name = read_observation(source, self.study.kind), str(source)
        try:
            result = self.study.measure(matched(source, self.channels).values)
            if problem := misfit(result, self.size):
                raise InputError(f"{problem}.")
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        if result.features is not None:
            self.size, self.channels = len(result.features), self.channels or list(source.names or ()) or None
        return result
