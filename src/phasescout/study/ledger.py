"""Where a study's events and observations go. This one has no folder; `folder.py` adds it."""

import threading
import warnings
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Any

from phasescout.store.scratch import Scratch
from phasescout.study.events import Event
from phasescout.study.history import History


class Ledger:
    is_durable = False

    def __init__(self, dimensions: int) -> None:
        self.history = History(dimensions)
        self._blobs = Scratch()
        self._turn = threading.RLock()

    def together(self) -> AbstractContextManager[Any]:
        """Inside, nobody else changes the study, and `history` is up to date. May be nested.

        In a folder, all that is recorded inside is saved at the end, or after an error none of it.
        """
        return self._turn

    def exclusive(self) -> AbstractContextManager[Any]:
        """Keeps others out for long. Each `together` inside is saved by itself."""
        return self._turn

    def refresh(self) -> None:
        """Take in what other processes have recorded."""

    def record(self, event: Event) -> None:
        self.history.apply(event)

    def keep(self, blob: bytes) -> int:
        """Its number, or 0 if it could not be kept."""
        try:
            return self._blobs.add(blob)
        except OSError as error:
            warnings.warn(f"{error} The study goes on, and keeps no more observations.", stacklevel=1)
            return 0

    def keep_all(self, blobs: list[bytes]) -> Iterable[int]:
        """As `keep` for each. Not for a folder."""
        try:
            return self._blobs.add_all(blobs)
        except OSError:
            return [self.keep(blob) for blob in blobs]

    def fetch(self, number: int) -> bytes:
        with self._turn:
            return self._blobs.blob(number)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_turn": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _turn=threading.RLock())
