"""Telling an outage from a region in which the model fails.

After an unlikely streak of failures, the next run is a control: a setting that used to work. If that fails
too, a few good runs are made again with their own seeds, since the model may just fail at random.
"""

import math

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.base.failures import cause
from phasescout.running.driver import Driver
from phasescout.strategies.library import Status

BY_CHANCE = 1e-3
"""A streak is unlikely if the earlier share of failures gives it a smaller chance."""
SHORTEST = 4
TRIALS = 3


class Outages:
    def __init__(self, driver: Driver) -> None:
        self.driver, self.study = driver, driver.study
        self._cleared = 0
        """The failures before this id were shown to be no outage."""

    def streak(self) -> list[int]:
        """The failures since the last good run, if too many of them have ids in a row.

        Runs that fail at once overtake the others, so a run under way breaks a row.
        """
        library = self.study.library
        if len(library.reasons) < SHORTEST or not len(good := library.good):
            return []
        first, has_failed = max(int(good[-1]) + 1, self._cleared), library.status == Status.FAILED
        share = (np.count_nonzero(has_failed[:first]) + 1) / (first + 2)
        longest = np.diff(np.flatnonzero(np.r_[True, ~has_failed[first:], True])).max() - 1
        is_unlikely = longest >= max(SHORTEST, math.log(BY_CHANCE, share))
        return (first + np.flatnonzero(has_failed[first:])).tolist() if is_unlikely else []

    def control(self) -> Array | None:
        """The point of the last good run, or None if the latest run is at a good run's point already.

        It is handed out as a new run and not as a rerun, since the model may take no seed.
        """
        points = self.study.library.points
        worked = points[self.study.library.good]
        return None if (worked == points[-1]).all(axis=1).any() else worked[-1]

    def rule_out(self, streak: list[int]) -> None:
        """Or else make its victims pending again, and raise `InputError`. No run may be under way."""
        library = self.study.library
        trials = np.unique(library.good[np.linspace(0, len(library.good) - 1, TRIALS).astype(int)])
        causes = set()
        for run in trials.tolist():
            if not (reason := self.driver.try_again(run)):
                self._cleared = len(library)
                return
            causes.add(cause(reason))
        # The outage may also have caught earlier runs under way.
        alike = [run for run, each in library.reasons.items() if cause(each) in causes]
        self.study.reopen(victims := sorted({*streak, *alike}))
        self.driver.bar.recount()
        raise InputError(
            f"Runs that used to work now fail, which looks like an outage. Run {run} gives:\n  {reason}\n"
            f"{len(victims)} failed runs are pending again. Mend the cause, and continue the study."
        )
