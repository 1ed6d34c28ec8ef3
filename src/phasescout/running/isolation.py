"""Running a model in a process that does nothing else, so that a crash or a hang has exactly one culprit.

In a shared pool, one dead worker fails every task in flight. Here each thread has a pool of one.
"""

import multiprocessing
import multiprocessing.util
import os
import pickle
import signal
import sys
import threading
import time
from dataclasses import dataclass
from typing import Any

import cloudpickle
from loky import BrokenProcessPool, ProcessPoolExecutor

from phasescout.base.errors import InputError
from phasescout.running.calls import Model, Outcome, call, raised

THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS")
DIED = "its worker process died: a crash, an exit, or no memory left"

_inside: dict[str, Any] = {}
"""In a worker process: the model, packed and then loaded."""
_workers: dict[int, "Worker"] = {}
"""By the thread that drives each."""
_stopped: set[str] = set()
"""The tokens of the explorations that have ended, for which no worker may start."""


@dataclass(frozen=True)
class Shipment:
    """A model, ready to be sent to other processes."""

    token: str
    """New for each exploration, so that no worker of an earlier one is used."""
    model: bytes
    timeout: float | None
    idle_seconds: float | None
    """After this long without a run a worker leaves by itself, where nobody can be there to stop it."""


def pack(model: Model) -> bytes:
    """The user's modules travel by value where they can, so workers run the code that is loaded here.

    By name, a worker would import whatever the file holds when it starts, if it can see the file at all.
    """
    from phasescout.provenance.fingerprint import local_modules

    registered = cloudpickle.list_registry_pickle_by_value()
    own = (module for module in local_modules(model) if not module.__name__.startswith("phasescout."))
    modules = [module for module in own if module.__name__ not in registered]
    try:
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        return cloudpickle.dumps(model)
    except Exception:  # a module that holds a lock or a compiled library can only be imported
        pass
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)
    try:
        return cloudpickle.dumps(model)
    except Exception as error:
        raise InputError(
            f"The model cannot be sent to a worker process ({error}). Create what it needs inside the "
            "function, define it in a module that can be imported, or leave out workers and timeout."
        ) from None


def call_isolated(shipment: Shipment, arguments: dict[str, Any]) -> Outcome:
    """Runs in any thread of any executor."""
    worker = _workers.get(threading.get_ident())
    if worker is None or worker.shipment.token != shipment.token:
        if worker is not None:
            worker.close()
        worker = _workers[threading.get_ident()] = Worker(shipment)
    return worker.call(arguments)


def stop_workers(token: str) -> None:
    _stopped.add(token)
    for thread, worker in list(_workers.items()):
        if worker.shipment.token == token:
            worker.close()
            _workers.pop(thread, None)


class Worker:
    def __init__(self, shipment: Shipment) -> None:
        self.shipment = shipment
        self._pool: ProcessPoolExecutor | None = None
        self._turn = threading.RLock()
        # Also called on exit, because a process of the user's pool would wait for this child for ever.
        self.close = multiprocessing.util.Finalize(None, self._stop, exitpriority=100)

    def call(self, arguments: dict[str, Any]) -> Outcome:
        self._wait_until_ready()
        try:
            return self._submit(_call, cloudpickle.dumps(arguments)).result(self.shipment.timeout)
        except TimeoutError:
            reason = f"timed out after {self.shipment.timeout:g} s"
        except BrokenProcessPool:
            reason = DIED
        except Exception as error:  # the observation could not be sent back
            reason = raised(error).reason
        self._stop()
        return Outcome(reason=reason)

    def _wait_until_ready(self) -> None:
        """Starting up is not timed, and a worker that died between two runs is neither's fault."""
        for _ in range(3):
            try:
                problem = self._submit(_load).result()
            except BrokenProcessPool:
                self._stop()
                continue
            if problem:
                raise InputError(f"A worker process could not load the model:\n{problem}")
            return
        raise InputError("Worker processes die while they load the model. Leave out workers and timeout.")

    def _submit(self, *task: Any) -> Any:
        with self._turn:
            if self.shipment.token in _stopped:
                raise InputError("The exploration was stopped.")
            if self._pool is None:
                # Dask's workers are daemons, which may have no children lest these outlive them. Ours do not.
                multiprocessing.current_process().daemon = False
                self._pool = ProcessPoolExecutor(
                    1,
                    timeout=self.shipment.idle_seconds,
                    initializer=_start,
                    initargs=(self.shipment.model, os.getpid()),
                    env={name: os.environ.get(name, "1") for name in THREAD_LIMITS},
                )
            return self._pool.submit(*task)

    def _stop(self) -> None:
        with self._turn:
            pool, self._pool = self._pool, None
            if pool is not None:
                pool.shutdown(kill_workers=True)


def _start(model: bytes, parent: int) -> None:
    # Ctrl-C reaches the whole process group, and must not look like a failure of the model.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with, args=(parent,), daemon=True).start()
    _inside["packed"] = model


def _leave_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _load() -> str:
    if "model" not in _inside:
        loaded = call(lambda: pickle.loads(_inside["packed"]), {})
        if loaded.reason:
            return loaded.traceback
        _inside["model"] = loaded.observation
    return ""


def _call(arguments: bytes) -> Outcome:
    outcome = call(_inside["model"], pickle.loads(arguments))
    sys.stdout.flush()  # a worker is killed in the end, and its buffer with it
    return outcome
