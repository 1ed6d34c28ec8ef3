"""Find the phases of a system with many knobs.

`explore` runs a model and returns an atlas of its phases; `Study` is the same loop, one step at a time.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from phasescout.api.explore import explore, last_study
    from phasescout.api.study import Study
    from phasescout.atlas.atlas import Atlas
    from phasescout.base.errors import InputError
    from phasescout.observations.observation import Observation
    from phasescout.running.command import Command
    from phasescout.space.axes import Choice, Fixed, Integer, Linear, Log
    from phasescout.study.runs import Run

__all__ = [
    "Atlas",
    "Choice",
    "Command",
    "Fixed",
    "InputError",
    "Integer",
    "Linear",
    "Log",
    "Observation",
    "Run",
    "Study",
    "explore",
    "last_study",
]

# Loaded on first use, so that a job pays for, and depends on, only what it needs.
_HOMES = {
    "Atlas": "atlas.atlas",
    "Command": "running.command",
    "InputError": "base.errors",
    "Observation": "observations.observation",
    **dict.fromkeys(("Choice", "Fixed", "Integer", "Linear", "Log"), "space.axes"),
    **dict.fromkeys(("explore", "last_study"), "api.explore"),
    "Run": "study.runs",
    "Study": "api.study",
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("phasescout")
    if name not in _HOMES:
        raise AttributeError(f"module 'phasescout' has no attribute {name!r}")
    return getattr(import_module(f"phasescout.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
