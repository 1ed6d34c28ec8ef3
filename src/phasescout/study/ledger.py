"""Where a study's events go. This one keeps them in memory; `store.studies` also keeps them in a folder."""

import threading
from contextlib import AbstractContextManager
from typing import Any

from phasescout.base.arrays import Array
from phasescout.study.events import Event
from phasescout.study.history import History


class Ledger:
    is_durable = False

    def __init__(self, dimensions: int) -> None:
        self.dimensions = dimensions
        self.history = History(dimensions)
        self.channels: list[str] | None = None
        self._turn = threading.RLock()

    def changing(self) -> AbstractContextManager[Any]:
        """Inside, nobody else changes the study, and `history` is up to date. May be nested."""
        return self._turn

    def record(self, event: Event) -> None:
        self.history.apply(event)

    def refresh(self) -> None:
        """Take in what other processes have recorded."""

    def save_if_due(self) -> None:
        """Inside a long `changing`, make what was recorded so far safe from a crash."""

    def clear(self) -> None:
        self.history = History(self.dimensions)

    def preview(self, run: int) -> Array | None:
        return self.history.previews.get(run)

    def name_channels(self, names: list[str]) -> None:
        self.channels = names

    def running(self, model: Any) -> AbstractContextManager[Any]:
        """`changing`, by a model, which must be the one that made the runs so far."""
        return self.changing()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_turn": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _turn=threading.RLock())
