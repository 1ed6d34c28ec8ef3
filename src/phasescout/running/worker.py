"""Inside a worker process: load the model, and make one run after the other."""

import pickle
import sys
from contextlib import suppress
from functools import partial, reduce
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.reduction import ForkingPickler
from types import FunctionType
from typing import Any

from phasescout.running.calls import call
from phasescout.running.shipping import Shipment

_shipped: dict[tuple[str, str], Any] = {}
"""The user's functions and classes, by module and name."""


def serve(socket: int) -> None:
    with Connection(socket) as driver, suppress(EOFError, ConnectionError):  # the driver has gone
        _answer(driver)


def _answer(driver: Connection) -> None:
    """Each order gets three messages: that its run begins, that the model has returned, and the report."""
    shipment: Shipment = driver.recv()
    sys.path += [folder for folder in shipment.import_path if folder not in sys.path]
    sys.argv = shipment.argv
    loaded = call(partial(pickle.loads, shipment.performer), {})
    performer = loaded.returned
    if performer:
        _allow_pools(performer.reach.definitions, shipment.script)
    while driver.poll(shipment.idle_seconds):
        order = call(partial(pickle.loads, driver.recv_bytes()), {})
        driver.send(problem := loaded.traceback or order.traceback)
        if problem:
            return
        report = performer.perform(order.returned, lambda: driver.send(None))
        sys.stdout.flush()  # a worker is killed in the end, and its buffer with it
        driver.send(report)


def _allow_pools(definitions: list[Any], script: str | None) -> None:
    """multiprocessing sends a function by its name, which one that came here by value does not answer to.

    A forked process of the model's pool finds it in `_shipped`. A spawned one imports it, from the script
    if need be, as it would if the driver had called the model.
    """
    _shipped.update({(each.__module__, each.__qualname__): each for each in definitions})
    if script:
        sys.modules["__main__"].__file__ = script
    ForkingPickler.reducer_override = _by_name  # type: ignore[method-assign,assignment]


def _by_name(_: ForkingPickler, value: Any) -> Any:
    name = (value.__module__, value.__qualname__) if isinstance(value, FunctionType | type) else None
    return (_named, name) if name and _shipped.get(name) is value else NotImplemented


def _named(module: str, name: str) -> Any:
    return _shipped.get((module, name)) or reduce(getattr, name.split("."), import_module(module))
