"""The systems by name. Each is a file that defines `SYSTEM`; files that start with _ hold shared code."""

from importlib import import_module
from pathlib import Path

from phasescout.base.errors import InputError
from phasescout.benchmarks.maps.system import System


def _listed(folder: str) -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in (Path(__file__).parent / folder).glob("[!_]*.py")))


DEVELOPMENT = _listed("development")
SET_ASIDE = _listed("set_aside")


def system(name: str) -> System:
    """Imported on demand, so that no system set aside is loaded unless it is asked for."""
    if name not in DEVELOPMENT + SET_ASIDE:
        raise InputError(f"There is no system called {name!r}. Choose from {', '.join(DEVELOPMENT)}.")
    folder = "development" if name in DEVELOPMENT else "set_aside"
    return import_module(f"phasescout.benchmarks.maps.{folder}.{name}").SYSTEM
