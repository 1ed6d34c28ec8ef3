"""The door through which a model is run for a study: its options, and all that must be set up for them."""

import math
import os
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from pathlib import Path
from typing import Any

from phasescout.base.arrays import Progress
from phasescout.base.errors import InputError
from phasescout.base.failures import by_cause, cause
from phasescout.provenance.inputs import FILE, Use
from phasescout.running.calls import Model, takes_rng
from phasescout.running.command import AnyPath, Command
from phasescout.running.driver import Driver
from phasescout.running.outages import Outages
from phasescout.running.performing import Performer
from phasescout.running.progress import ProgressBar
from phasescout.running.runners import runner
from phasescout.running.scheduling import Schedule
from phasescout.space.axes import is_number
from phasescout.study.runs import whole_number
from phasescout.study.study import MOST_AT_ONCE, Study

PATIENCE = 20
SLURM_JOBS = 16
MOST_WORKERS = 1024


def run_model(
    study: Study,
    model: Model,
    budget: int,
    *,
    workers: int | Executor | None = None,
    slurm: str | Mapping[str, Any] | None = None,
    timeout: float | None = None,
    inputs: AnyPath | Iterable[AnyPath] = (),
    scores: AnyPath | None = None,
    batch: int | None = None,
    patience: int = PATIENCE,
    progress: bool | Progress = True,
    again: list[int] | None = None,
) -> None:
    """Until the study holds `budget` runs. With `again`, only those failed runs are made once more."""
    budget, patience = whole_number("budget", budget, 1), whole_number("patience", patience, 1)
    batch = None if batch is None else whole_number("batch", batch, 1, MOST_AT_ONCE)
    if timeout is not None and not (is_number(timeout) and 0 < timeout < math.inf):
        raise InputError(f"timeout is {timeout!r}. Give a number of seconds above 0, or leave it out.")
    if not isinstance(scores, str | os.PathLike | None):
        raise InputError(
            "scores must be a file saved from the atlas page: phase numbers change as a study grows, so the "
            "same call would later steer towards other phases. For {phase: score}, call study.steer once."
        )
    workers, cluster = _checked_workers(workers, slurm is not None), None
    if slurm is not None:
        from phasescout.running.slurm import Slurm

        cluster = Slurm(slurm, study.path)
    declared = _declared(inputs, model, study.path)
    is_seeded = takes_rng(model, [*study.space.axes, *study.space.fixed])
    with study.running(model):
        performer = Performer(model, study.measurer, is_seeded, listens=study.path is not None)
        with (
            runner(performer, workers, timeout, cluster) as where,
            closing(ProgressBar(study, budget, progress)) as bar,
        ):
            if study.path:
                study.notice(declared | dict.fromkeys(performer.reach.inputs(), Use.READ))
            if scores is not None:
                study.steer(scores)
            driver = Driver(study, performer, where, bar, declared)
            if again is None:
                Schedule(driver, budget, batch, patience).run()
            else:
                _retry(driver, again)


def _retry(driver: Driver, runs: list[int]) -> None:
    """A run that now fails for another cause may have met an outage."""
    study = driver.study
    before = {run: cause(study.library.reasons[run]) for run in runs if run in study.library.reasons}
    had_worked = len(study.library.good) > 0
    driver.retry(list(before))
    now = study.library.reasons
    if had_worked and (others := [run for run in before if run in now and cause(now[run]) != before[run]]):
        Outages(driver).rule_out(others)


def retry_failed(
    study: Study, model: Model, runs: int | Iterable[int] | None, reason: str, **options: Any
) -> None:
    study.refresh()
    reasons = study.library.reasons
    chosen = reasons if runs is None else map(study.known, runs if isinstance(runs, Iterable) else [runs])
    again = sorted(set(chosen))
    if sound := [run for run in again if run not in reasons]:
        raise InputError(
            f"Run {sound[0]} has not failed. Give the ids of failed runs, or none for all of them."
        )
    shown = {run: text for text, alike in by_cause(reasons) for run in alike}
    if matching := [run for run in again if reason in reasons[run] or reason in shown[run]]:
        run_model(study, model, len(study.library), again=matching, **options)
    elif again:
        raise InputError(f"No reason holds {reason!r}. Give a part of one, such as {reasons[again[0]]!r}.")


def _checked_workers(workers: Any, on_slurm: bool) -> int | Executor | None:
    workers = workers.get_executor() if hasattr(workers, "get_executor") else workers  # a Dask client
    if isinstance(workers, Executor):
        if on_slurm:
            raise InputError(
                "With slurm, workers is the number of jobs at once. Give a number, or drop slurm."
            )
        return workers
    if workers is None:
        return SLURM_JOBS if on_slurm else None
    return whole_number("workers", workers, 1, MOST_WORKERS)


def _declared(inputs: AnyPath | Iterable[AnyPath], model: Model, study: Path | None) -> dict[str, Use]:
    files = [
        Path(each).expanduser() for each in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)
    ]
    files += model.inputs if isinstance(model, Command) else []
    for file in files:
        if not file.exists():
            raise InputError(f"inputs names {file}, which does not exist. Check its name.")
        if study and study.is_relative_to(file.resolve()):
            raise InputError(f"The input {file} holds the study, which always changes. Name the files in it.")
    return {f"{FILE}{file}": Use.READ for file in files}
