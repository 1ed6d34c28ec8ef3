"""The state of a study, as the sum of its events."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from phasescout.base.arrays import Array, Arrays
from phasescout.observations.guess import Guess
from phasescout.phases.edits import Edit
from phasescout.strategies.library import Library, Status
from phasescout.study.events import (
    NEW,
    Asked,
    Event,
    Layout,
    Named,
    Noticed,
    Planned,
    Receipt,
    Reopened,
    Started,
    Steered,
    Told,
    Undone,
)
from phasescout.study.shapes import Shape, misfit


class History:
    def __init__(self, dimensions: int) -> None:
        self._start(dimensions)

    def _start(self, dimensions: int) -> None:
        self.library = Library(dimensions)
        self.repeats: dict[int, int] = {}
        self.receipts: dict[int, Receipt] = {}
        self.layouts: list[Layout] = []
        self.layout_numbers: dict[Layout, int] = {}
        self.layout_of: dict[int, Layout] = {}
        """For each run that was put to a feature map."""
        self.shape: Shape | None = None
        """That of the good runs."""
        self.is_mixed = False
        """Whether some good run does not fit it, while the vote on the shape is open."""
        self.guesses: Counter[Guess] = Counter()
        """How many good runs have each guess at their column of times."""
        self.noticed = Noticed({})
        self.plan = Planned()
        self.steered: Steered | None = None
        self.strategy_state: Arrays = {}
        """Emptied when runs that the strategy may have learned from are changed, so that it starts anew."""

    def apply(self, event: Event) -> None:
        match event:
            case Told():
                self._tell(event)
            case Planned():
                self.plan, self.strategy_state = event, event.strategy
            case Asked():
                runs = self.library.add(event.points)
                if (originals := event.originals.tolist()).count(NEW) < len(runs):
                    self.repeats |= {
                        run: each for run, each in zip(runs, originals, strict=True) if each != NEW
                    }
            case Named():
                self.layout_numbers[event.layout] = len(self.layouts)
                self.layouts.append(event.layout)
            case Reopened():
                self._reopen(event.runs)
            case Steered():
                self.steered = event
                self.library.accept_only(event.accepted)
                self.strategy_state = {}
            case Edit():
                self.library.edits.append(event)
                self._reconsider(event)
            case Undone():
                self._reconsider(self.library.edits.pop(event.place))
            case Noticed():
                self.noticed.inputs.update(event.inputs)
                self.noticed = Noticed(self.noticed.inputs, self.noticed.draws or event.draws)
            case Started():
                self._start(event.dimensions)

    def digests(self) -> dict[int, str]:
        return {run: receipt.digest for run, receipt in self.receipts.items()}

    def _reconsider(self, edit: Edit) -> None:
        if edit.action != "rename":  # a name decides nothing
            self.strategy_state = {}

    def _tell(self, told: Told) -> None:
        run, library = told.run, self.library
        if library.status.item(run) != Status.PENDING:
            self._reopen([run])
        self.receipts[run] = told.receipt
        if told.layout is not None:
            self.layout_of[run] = layout = self.layouts[told.layout]
        if told.features is None:
            library.fail(run, told.reason)
            return
        self._complete(run, told.features, told.accepted, layout)

    def tell_alike(self, runs: list[int], receipts: Iterable[Receipt], layout: int, features: Array) -> None:
        """As a `Told` for each of these pending runs. All are accepted, and none has a column of times."""
        self.receipts.update(zip(runs, receipts, strict=True))
        self.layout_of.update(dict.fromkeys(runs, self.layouts[layout]))
        self._complete(np.array(runs), features, True, self.layouts[layout])

    def _complete(self, run: int | Array, features: Array, accepted: bool, layout: Layout) -> None:
        library = self.library
        columns = len(library.feature_names)
        library.complete(run, features, accepted, layout.names)
        if 0 < columns < len(library.feature_names):
            self.strategy_state = {}
        self._join(layout.shape)
        if layout.shape.guess:
            self.guesses[layout.shape.guess] += 1

    def _join(self, shape: Shape) -> None:
        if shape != self.shape:
            self.is_mixed |= bool(misfit(shape, self.shape))
            self.shape = (self.shape or shape).joined(shape)

    def _reopen(self, runs: list[int]) -> None:
        """Nothing stays of them, not even a column or a shape that only they had."""
        self.library.reopen(runs)
        for run in runs:
            self.receipts.pop(run, None)
            self.layout_of.pop(run, None)
        good = [self.layout_of[run] for run in self.library.good.tolist()]
        layouts = {id(layout): layout for layout in good}
        self.guesses = Counter(layout.shape.guess for layout in good if layout.shape.guess)
        self.library.keep_columns(tuple({name: 0 for layout in layouts.values() for name in layout.names}))
        self.shape, self.is_mixed, self.strategy_state = None, False, {}
        for layout in layouts.values():
            self._join(layout.shape)
