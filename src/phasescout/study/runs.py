"""A study as it can be read: its runs, and what was kept of each."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Any

from numpy.random import Generator

from phasescout.base.arrays import Array, stream
from phasescout.base.errors import InputError
from phasescout.space.space import Space
from phasescout.store.packing import unpack
from phasescout.strategies.library import Library, Status
from phasescout.study.events import Noticed, Receipt
from phasescout.study.keeping import Source, observation_in, source_in
from phasescout.study.ledger import Ledger

if TYPE_CHECKING:
    from phasescout.observations.observation import Observation


@dataclass(frozen=True)
class Run:
    """A setting to measure, as `Study.ask` hands it out."""

    id: int
    """What `tell` takes. It never changes."""
    parameters: dict[str, Any]
    """By name, the fixed ones too."""


def whole_number(name: str, value: Any, least: int, most: int = 2**63 - 1) -> int:
    is_whole = isinstance(value, int | Integral) or (isinstance(value, float) and value.is_integer())
    if isinstance(value, bool) or not is_whole or not least <= value <= most:
        limits = f"from {least} to {most:,}" if is_whole and value > most else f"of {least} or more"
        raise InputError(f"{name} is {value!r}. Give a whole number {limits}.")
    return int(value)


class Runs:
    space: Space
    seed: int
    _ledger: Ledger

    @property
    def library(self) -> Library:
        return self._ledger.history.library

    @property
    def repeats(self) -> dict[int, int]:
        """For each rerun with another seed, the id of the run that it repeats."""
        return self._ledger.history.repeats

    @property
    def noticed(self) -> Noticed:
        """What the model's runs were seen to depend on."""
        return self._ledger.history.noticed

    @property
    def channels(self) -> list[str] | None:
        """The names of the measured columns, if the runs gave any."""
        shape = self._ledger.history.shape
        return list(shape.channels) if shape and shape.channels else None

    @property
    def time_unit(self) -> str:
        """That of the runs' times, if they named one."""
        shape = self._ledger.history.shape
        return shape.time_unit if shape else ""

    @property
    def clocks(self) -> dict[tuple[str, ...], int | None]:
        """For tables in which no name says so, by their columns: the one that is read as the times."""
        return {guess.columns: guess.taken for guess in self._ledger.history.guesses}

    def refresh(self) -> None:
        """Take in what other processes have recorded."""
        self._ledger.refresh()

    def pending(self) -> list[Run]:
        """The runs that were asked for and not yet told."""
        self.refresh()
        return [self.run(run) for run in self.library.pending.tolist()]

    def run(self, run: int) -> Run:
        return Run(run, self.space.decode(self.library.points[self.known(run)]))

    def known(self, run: Any) -> int:
        if type(run) is int and 0 <= run < len(self.library):
            return run
        if isinstance(run, Run):
            return self.known(run.id)
        if (run := whole_number("The id", run, 0)) >= len(self.library):
            ids = f"its ids go from 0 to {len(self.library) - 1}" if len(self.library) else "it has no runs"
            raise InputError(f"The study has no run {run}: {ids}. Check the id, and the study's folder.")
        return run

    def all_known(self, runs: Iterable[Any]) -> list[int]:
        count = len(self.library)
        return [run if type(run) is int and 0 <= run < count else self.known(run) for run in runs]

    def rng(self, run: int) -> Generator:
        """The generator that `explore` gives to this run, in its first state."""
        return stream(self.seed, "model", self.known(run))

    def has_observation(self, run: int) -> bool:
        return bool(self._receipt(run).observation)

    def observation(self, run: int) -> Observation:
        """What the run gave. `np.asarray` gives its values, and `as_returned()` the object that it was."""
        if not (isinstance(run, int) and self.has_observation(run)):
            self.refresh()
        if number := self._receipt(run := self.known(run)).observation:
            from phasescout.observations.time_columns import with_clock

            kept, layout = observation_in(self._ledger.fetch(number)), self._ledger.history.layout_of.get(run)
            return with_clock(kept, layout.shape.guess.taken) if layout and layout.shape.guess else kept
        if self.library.status[run] == Status.PENDING:
            raise InputError(f"Run {run} is pending, and has no observation yet.")
        if run in self.library.reasons:
            raise InputError(
                f"Run {run} failed, and no observation of it was kept: {self.library.reasons[run]}"
            )
        if self._receipt(run).source:
            raise InputError(f"Only the file of run {run} was kept. study.source({run}) gives it.")
        raise InputError(
            f"No observation of run {run} was kept: it is from phasescout 0.1, keep_mb was 0, or the model "
            "returned an object that is not made of arrays. If a model made it, study.repeat gives it again."
        )

    def source(self, run: int) -> Source | None:
        """The name and the bytes of the file that the run's observation was read from."""
        number = self._receipt(self.known(run)).source
        return source_in(self._ledger.fetch(number)) if number else None

    def stored_preview(self, run: int) -> Array | None:
        """What a run from format 1 has in place of its observation."""
        number = self._receipt(run).preview
        return unpack(self._ledger.fetch(number)) if number else None

    def run_checks(self, runs: list[int]) -> list[str]:
        from phasescout.steering.runs import run_checks

        return run_checks(self.library, self._ledger.history.digests(), runs)

    def _receipt(self, run: int) -> Receipt:
        return self._ledger.history.receipts.get(run, Receipt())
