"""Telling a study many results at once: all of them, or none if any is wrong."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from phasescout.base.errors import InputError
from phasescout.observations.files import read_observation
from phasescout.observations.guess import own_note
from phasescout.observations.intake import ReadingWarning
from phasescout.observations.matching import note_on_units
from phasescout.observations.observation import Observation
from phasescout.study.results import Result, failure
from phasescout.study.study import Study

MOST_PROBLEMS = 10
READ_ANEW = (
    "This changes whether a column is read as the times, so the earlier runs were measured again. "
    'To settle it, call the column of times "time".'
)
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
class Tally:
    measured: list[int] = field(default_factory=list)
    failed: dict[int, str] = field(default_factory=dict)
    known: list[int] = field(default_factory=list)
    """The runs that had this very result already."""
    notes: dict[str, list[int]] = field(default_factory=dict)
    """What is to be said of how files were read, and the runs of which it holds."""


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


def tell_all(study: Study, reports: Sequence[Report], replace: bool = False) -> Tally:
    """The study must have a folder, which gets nothing if there is an error."""
    clerk = Clerk(study, replace)
    # A warning would come once, and name no run.
    with study.together(), warnings.catch_warnings(action="ignore", category=ReadingWarning):
        if replace and set(study.library.good.tolist()) <= {report.run for report in reports}:
            clerk.is_unbound = True
        before = study.clocks
        collected(reports, clerk.enter)
        if any(study.clocks.get(columns, clock) != clock for columns, clock in before.items()):
            clerk.tally.notes[READ_ANEW] = clerk.tally.measured
    return clerk.tally


class Clerk:
    """Enters one report after the other, so that only one measurement is in memory at a time."""

    def __init__(self, study: Study, replace: bool) -> None:
        self.study, self.replace, self.tally = study, replace, Tally()
        self.is_unbound = False
        """Whether every good run is about to be corrected, so that their shape binds nothing."""
        self._digests: dict[int, str] = {}
        self._files: dict[Path, Report] = {}

    def enter(self, report: Report) -> None:
        try:
            (result, notes), runs = self._result(report), len(self.study.library)
            if report.run is None:
                run = self.study.add_result(self.study.space.encode(report.parameters), result)
                is_news = run == runs
            else:
                run = self.study.known(report.run)
                if self._digests.setdefault(run, result.digest) != result.digest:
                    raise InputError(f"run {run} is given twice, with different results. Keep one.")
                is_news = self.study.record(run, result, replace=self.replace)
        except InputError as error:
            raise InputError(f"{report.place}: {error}" if report.place else str(error)) from None
        for note in notes if is_news else ():
            self.tally.notes.setdefault(note, []).append(run)
        if not is_news:
            self.tally.known.append(run)
        elif result.features is None:
            self.tally.failed[run] = result.reason
        else:
            self.tally.measured.append(run)

    def _result(self, report: Report) -> tuple[Result, tuple[str, ...]]:
        source = report.source
        file = source if isinstance(source, Path) else None
        if source is None:
            return failure(report.reason), ()
        if isinstance(source, Path):
            other = self._files.setdefault(source.resolve(), report)
            if (other.run, other.parameters) != (report.run, report.parameters):
                raise InputError(f"{source} is also named at {other.place}. Give each run its own file.")
            source = read_observation(source, self.study.kind)
        try:
            result = self.study.measure(source, file)
            if self.is_unbound and self.study.problem_with(report.run, result):
                self.study.reopen(self.study.library.good.tolist())
            self.is_unbound &= result.features is None
            if problem := self.study.problem_with(report.run, result):
                raise InputError(f"{problem}.")
        except InputError as error:
            raise InputError(f"{file or 'the row'}: {error}") from None
        # A note on the column of times holds only if the study's other runs bear it out.
        guess = result.layout and result.layout.shape.guess
        overruled = (
            own_note(source.guess) if guess and source.guess and guess.taken != source.guess.taken else None
        )
        has_others = any(run != report.run for run in self.study.library.good.tolist())
        on_units = note_on_units(source, self.study.channels or ()) if has_others else ""
        return result, tuple(note for note in (*source.notes, on_units) if note and note != overruled)
