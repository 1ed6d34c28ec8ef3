"""One run from its parameters to its features, in whatever process it is made."""

import copy
import os
import tempfile
import uuid
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from numpy.random import Generator

from phasescout.base.errors import InputError
from phasescout.provenance.fingerprint import GENERATORS
from phasescout.provenance.inputs import Use
from phasescout.provenance.listening import Listener, listening
from phasescout.provenance.reach import Reach
from phasescout.running import generators, other_kinds
from phasescout.running.calls import Model, Outcome, call, raised, takes_rng
from phasescout.running.command import Command
from phasescout.running.keeper import FOLDER_PREFIX
from phasescout.study.measuring import Context, Measurer
from phasescout.study.results import Result, failure
from phasescout.study.runs import Run
from phasescout.study.study import Study


@dataclass(frozen=True)
class Order:
    run: int
    parameters: dict[str, Any]
    rng: Generator
    context: Context
    ticket: str = field(default_factory=lambda: uuid.uuid4().hex)
    """Dask would make one task of two orders that are equal."""

    @classmethod
    def of(cls, study: Study, run: Run) -> Self:
        return cls(run.id, run.parameters, study.rng(run.id), study.context())


@dataclass(frozen=True)
class Report:
    result: Result
    traceback: str = ""
    context: Context | None = None
    """The order's, with what measuring has noted in it."""
    used: dict[str, Use] = field(default_factory=dict)
    draws: bool = False
    """Whether the run drew from a generator other than its `rng`."""


@dataclass
class Performer:
    model: Model
    measurer: Measurer
    takes_rng: bool
    listens: bool
    """Whether to find out which files and programs each run uses."""
    home: Path = field(default_factory=Path.cwd)
    """The driver's folder."""
    is_alone: bool = True
    """Runs in threads share the global generators, so that none can have them seeded."""

    def __post_init__(self) -> None:
        self.reach = Reach(self.model)
        self._generators = self.reach.generators

    def __reduce__(self) -> tuple[Any, ...]:
        """The reach is found anew, since it must hold the very objects that the loaded model uses."""
        return Performer, (self.model, self.measurer, self.takes_rng, self.listens, self.home)

    def perform(self, order: Order, on_return: Callable[[], Any] = lambda: None) -> Report:
        """`on_return` is called between the model and the features."""
        with self._listening(order) if self.listens else nullcontext() as listener:
            outcome, draws = self.invoke(order, call)
        used = listener.used(not outcome.reason) if listener else {}
        on_return()
        result, traceback = self._measured(outcome, order.context)
        return Report(result, traceback, order.context, used, draws)

    def invoke(self, order: Order, caller: Callable[[Model, dict[str, Any]], Any]) -> tuple[Any, bool]:
        """Call the model so that no other run has a bearing on it. Also says whether it drew at random."""
        arguments = {name: _own_copy(value) for name, value in order.parameters.items()}
        passed = [each for each in arguments.values() if isinstance(each, GENERATORS)]
        others = generators.with_global([*self._generators, *passed])
        arguments |= {"rng": order.rng} if self.takes_rng else {}
        arguments |= {"id": order.run} if isinstance(self.model, Command) else {}
        with generators.seeded(others, order.rng) if self.is_alone else nullcontext():
            before = generators.states(others)
            return caller(self.model, arguments), generators.have_drawn(others, before)

    def _listening(self, order: Order) -> AbstractContextManager[Listener]:
        texts = [
            os.fsdecode(each) for each in order.parameters.values() if isinstance(each, str | os.PathLike)
        ]
        scratch = str(Path(tempfile.gettempdir(), FOLDER_PREFIX.format(process=os.getpid())))
        return listening(self.home, [*self.reach.named_files, *texts], [*self.reach.source_files, scratch])

    def _measured(self, outcome: Outcome, context: Context) -> tuple[Result, str]:
        if outcome.reason:
            return failure(outcome.reason), outcome.traceback
        measurer, returned = self.measurer.within(context), outcome.returned
        returned = Path(returned) if isinstance(returned, os.PathLike) else returned
        is_series = measurer.kind == "series"
        try:
            result = measurer.measure(returned, context.usual, context.guesses, None)
            if is_series and not result.reason and other_kinds.seems_events(returned):
                measurer.point_out(other_kinds.DOUBT)
            return result, ""
        except InputError as error:
            trouble = Outcome(reason=(is_series and other_kinds.better_reason(returned)) or str(error))
        except Exception as error:
            trouble = raised(error)
        if isinstance(self.model, Command):  # the run's folder is in no reason, so that they can be counted
            trouble = Outcome(reason=trouble.reason.replace(f"{outcome.returned.folder}/", ""))
        return measurer.unreadable(returned, trouble.reason), trouble.traceback


def repeat(study: Study, model: Model, run: int) -> Any:
    """What the model returns, or raises, when it is called as it was for this run."""
    asked = study.run(run)
    performer = Performer(model, study.measurer, takes_rng(model, asked.parameters), listens=False)
    return performer.invoke(Order.of(study, asked), lambda model, arguments: model(**arguments))[0]


def _own_copy(value: Any) -> Any:
    """A model may change its arguments in place."""
    try:
        return copy.deepcopy(value)
    except Exception:  # a module, a lock or an open file is shared
        return value
