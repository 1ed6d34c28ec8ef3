"""Which runs to hand out, and when, until a study holds its budget.

In lockstep, a batch is planned once the one before has ended. It then depends on the runs so far, and never
on the budget, the workers or the order in which runs end. So a continued study equals an uninterrupted one,
and any number of workers equals one. Otherwise a run is planned whenever a worker is about to be free.
"""

from typing import NoReturn

from phasescout.base.errors import InputError
from phasescout.base.failures import by_cause
from phasescout.running.driver import Driver
from phasescout.running.exhaustion import Exhaustion
from phasescout.running.outages import Outages
from phasescout.running.pace import Pace
from phasescout.running.reruns import is_due, other_starts, phases_so_far

LARGEST_PLAN = 1024
"""Only a larger batch is cut to the budget, since its plan alone could take hours."""
VOTERS = 8
"""Out of lockstep, the votes on the runs' shape and times are closed after this many results."""


class Schedule:
    def __init__(self, driver: Driver, budget: int, batch: int | None, patience: int) -> None:
        """It keeps lockstep if `batch` is given, or if there are not several workers to keep busy."""
        self.driver, self.study, self.bar = driver, driver.study, driver.bar
        self.budget, self.patience = budget, patience
        self.batch = batch or (None if (driver.runner.workers or 1) > 1 else self.study.strategy.batch)
        self._outages, self._exhaustion = Outages(driver), Exhaustion(self.study)
        self._pace, self._is_exhausted = Pace(), False

    def run(self) -> None:
        driver, made, unsettled = self.driver, 0, 0
        driver.take(run for run in self.study.pending() if run.id < self.budget)
        while True:
            with self._pace.pause():
                if wanted := self._wanted():
                    self._hand_out(wanted)
            if not len(driver):
                break
            self._pace.count(ended := driver.step())
            made, unsettled = made + ended, unsettled + ended
            if not len(driver) or (unsettled >= VOTERS and not self.batch):
                driver.settle()
                unsettled = 0
        self._conclude(made)

    @property
    def _room(self) -> int:
        library = self.study.library
        room = self.budget - len(library)
        if library.feature_names:
            return room
        chances = self.patience - len(library.reasons)
        return min(room, chances) if self.batch or chances <= 0 else room

    def _wanted(self) -> int:
        if self._is_exhausted or (self.batch and len(self.driver)):
            return 0
        if self.batch:
            return max(self._room, 0)
        workers = self.driver.runner.workers or 1
        return max(min(self._room, workers + self._pace.reserve(workers) - len(self.driver)), 0)

    def _hand_out(self, most: int) -> None:
        study, driver = self.study, self.driver
        driver.take(lined_up := study.hand_out(most))
        if not (wanted := most - len(lined_up)) or (self.batch and lined_up):
            return
        if streak := self._outages.streak():
            if (control := self._outages.control()) is not None:
                study.plan(0, added=control[None])
                return driver.take(study.hand_out(1))
            if len(driver):  # a run under way may yet show that all is well
                return
            self._outages.rule_out(streak)
        if self._exhaustion.is_reached(driver.is_seeded):
            self._is_exhausted = True
            return self.bar.say(f"All {self._exhaustion.settings} settings have been run, and reruns agree.")
        with study.together():
            self._plan(min(self.batch or wanted, max(self.budget - len(study.library), LARGEST_PLAN)))
            runs = study.hand_out(wanted)
        driver.take(runs)

    def _plan(self, count: int) -> None:
        repeated = added = None
        if (self.driver.is_seeded or self.bar.is_shown) and is_due(self.study):
            found = phases_so_far(self.study)
            self.bar.count_phases(found.count)
            if self.driver.is_seeded:
                repeated, added = other_starts(self.study, found)
        self.study.plan(count, repeated, added)

    def _conclude(self, made: int) -> None:
        library = self.study.library
        if not library.feature_names and len(library.reasons) >= self.patience:
            self._give_up()
        if made and (streak := self._outages.streak()):  # the budget left no room for a control
            self._outages.rule_out(streak)
        if self.bar.is_shown:
            self.bar.count_phases(phases_so_far(self.study).count)

    def _give_up(self) -> NoReturn:
        """The failures are not kept: whatever the remedy is, the next attempt should start clean."""
        reasons = dict(self.study.library.reasons)
        run = self.study.run(by_cause(reasons)[0][1][0])
        self.study.clear()
        raise InputError(
            f"The first {len(reasons)} runs all failed. With {run.parameters}:\n"
            f"{(self.driver.tracebacks.get(reasons[run.id]) or reasons[run.id]).strip()}\n"
            "Mend the model, its ranges or `observes`. If it works only in a small region, raise `patience`."
        )
