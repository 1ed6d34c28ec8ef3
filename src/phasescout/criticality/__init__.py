"""Boltzmann machines that learn criticality in a body (Aguilera and Bedia, arXiv 1702.00614).

The names below load on first use, so that a job depends only on the modules that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from phasescout.criticality.agent import Agent, load, simulate, sweep, train
    from phasescout.criticality.recordings import signatures, synergy

__all__ = ["Agent", "load", "signatures", "simulate", "sweep", "synergy", "train"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "recordings" if name in ("signatures", "synergy") else "agent"
    return getattr(import_module(f"{__name__}.{module}"), name)
