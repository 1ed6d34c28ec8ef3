"""Where a model runs: in the calling process, in worker processes, or on the user's executor."""

import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from typing import Any

from phasescout.base.errors import InputError
from phasescout.running.calls import Model, Outcome, call

Calls = dict[int, dict[str, Any]]
"""The model's arguments, by run."""
Runner = Callable[[Calls], Iterator[tuple[int, Outcome]]]
"""Yields each run as it ends."""
IDLE_SECONDS = 60.0
TICK_SECONDS = 0.2
"""On Windows, Ctrl-C does not end a wait."""


@contextmanager
def runner(model: Model, workers: int | Executor | None, timeout: float | None) -> Iterator[Runner]:
    if timeout is None and workers is None:
        yield lambda calls: ((run, call(model, arguments)) for run, arguments in calls.items())
        return
    if timeout is None and isinstance(workers, ThreadPoolExecutor):
        yield partial(_spread, workers, partial(call, model))
        return
    from phasescout.running.isolation import Shipment, call_isolated, pack, stop_workers

    is_own = workers is None or isinstance(workers, int)
    shipment = Shipment(uuid.uuid4().hex, pack(model), timeout, None if is_own else IDLE_SECONDS)
    executor = ThreadPoolExecutor(workers or 1) if workers is None or isinstance(workers, int) else workers
    try:
        yield partial(_spread, executor, partial(call_isolated, shipment))
    finally:
        if is_own:
            executor.shutdown(wait=False, cancel_futures=True)
        stop_workers(shipment.token)


def _spread(executor: Executor, task: Callable[..., Outcome], calls: Calls) -> Iterator[tuple[int, Outcome]]:
    running = {}
    try:
        for run, arguments in calls.items():
            with _executor_at_fault():
                running[executor.submit(task, arguments)] = run
        while running:
            for future in wait(running, TICK_SECONDS, FIRST_COMPLETED).done:
                with _executor_at_fault():
                    outcome = future.result()
                yield running.pop(future), outcome
    finally:
        for future in running:
            future.cancel()


@contextmanager
def _executor_at_fault() -> Iterator[None]:
    """A model's own trouble comes back as an outcome, so no run is blamed for what is raised here."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            f"The executor failed ({type(error).__name__}: {error}). Its unfinished runs stay pending: "
            "continue the study with an executor that works."
        ) from error
