"""The progress bar: runs, phases and failures."""

import sys

from tqdm import tqdm

from phasescout.base.arrays import Progress
from phasescout.strategies.library import Library


class ProgressBar:
    def __init__(self, library: Library, budget: int, progress: bool | Progress) -> None:
        self.is_shown = bool(progress) and not callable(progress)
        self._report = progress if callable(progress) else None
        self._failures = library.reasons
        self._done, self._budget = len(library) - len(library.pending), max(budget, len(library))
        self._phases = "?"
        self._bar = tqdm(
            initial=self._done,
            total=self._budget,
            unit="run",
            postfix=self._counts(),
            disable=not self.is_shown,
            mininterval=0.1 if sys.stderr.isatty() else 2.0,
            miniters=1,
        )

    def advance(self) -> None:
        self._done += 1
        self._bar.set_postfix_str(self._counts(), refresh=False)
        self._bar.update()
        if self._report:
            self._report(self._done, self._budget)

    def count_phases(self, phases: int) -> None:
        self._phases = str(phases)
        self._bar.set_postfix_str(self._counts(), refresh=False)

    def close(self) -> None:
        self._bar.close()

    def _counts(self) -> str:
        return f"phases {self._phases}, failed {len(self._failures)}"
