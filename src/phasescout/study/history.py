"""The state of a study, as the sum of its events."""

from phasescout.base.arrays import Array, Arrays
from phasescout.strategies.library import Library, Status
from phasescout.study.events import NEW, Asked, Event, Planned, Steered, Told


class History:
    def __init__(self, dimensions: int) -> None:
        self.library = Library(dimensions)
        self.repeats: dict[int, int] = {}
        self.digests: dict[int, str] = {}
        self.previews: dict[int, Array] = {}
        self.plan = Planned()
        self.steered: Steered | None = None
        self.strategy_state: Arrays = {}
        """Emptied when runs that the strategy may have learned from are changed, so that it starts anew."""

    def apply(self, event: Event) -> None:
        match event:
            case Planned():
                self.plan, self.strategy_state = event, event.strategy
            case Asked():
                runs = self.library.add(event.points)
                for run, original in zip(runs, event.originals.tolist(), strict=True):
                    if original != NEW:
                        self.repeats[run] = original
            case Told():
                self._tell(event)
            case Steered():
                self.steered = event
                self.library.accept_only(event.accepted)
                self.strategy_state = {}

    def keep_preview(self, told: Told) -> None:
        """Unless the run has been told otherwise since."""
        if told.result.preview is not None and told.result.digest == self.digests.get(told.run):
            self.previews[told.run] = told.result.preview

    def _tell(self, told: Told) -> None:
        run, result = told.run, told.result
        if self.library.status.item(run) != Status.PENDING:
            self.library.reopen(run)
            self.previews.pop(run, None)
            self.strategy_state = {}
        self.digests[run] = result.digest
        self.keep_preview(told)
        if result.features is None:
            self.library.fail(run, result.reason)
        else:
            self.library.complete(run, result.features, told.accepted)
