"""Finding the function that a command line or a config names as `model.py:simulate`."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from phasescout.base.errors import InputError
from phasescout.running.calls import call

DEFAULT_NAME = "simulate"


def split_reference(reference: str) -> tuple[str, str]:
    """The file or module, and the name in it."""
    source, colon, name = reference.rpartition(":")
    return (source, name) if colon and name.isidentifier() else (reference, DEFAULT_NAME)


def load_function(reference: str) -> Callable[..., Any]:
    """From a file, with its folder on the import path as for a script, or from an importable module."""
    source, name = split_reference(reference)
    is_file = source.endswith(".py") or not source.replace(".", "_").isidentifier()
    if is_file and not Path(source).is_file():
        raise InputError(f"There is no file {source}. Name the model as FILE.py:FUNCTION.")
    loaded = call(lambda: _run_file(Path(source).resolve()) if is_file else _import(source), {})
    if loaded.reason:
        raise InputError(f"{source} could not be loaded:\n{loaded.traceback}")
    members = vars(loaded.returned)
    if not callable(members.get(name)):
        own = [key for key, each in members.items() if getattr(each, "__module__", "") == members["__name__"]]
        raise InputError(f"{source} has no function {name}. It defines: {', '.join(own) or 'none'}.")
    return members[name]


def _import(module: str) -> ModuleType:
    sys.path.append(str(Path.cwd()))
    return import_module(module)


def _run_file(file: Path) -> ModuleType:
    """Under the file's own name where that is free, so that worker processes can import it too."""
    taken = sys.modules.get(file.stem)
    if taken is not None and getattr(taken, "__file__", None) == str(file):
        return taken
    is_free = taken is None and file.stem.isidentifier() and file.stem not in sys.stdlib_module_names
    module = ModuleType(file.stem if is_free else f"phasescout_model_{file.stem.replace('.', '_')}")
    module.__file__ = str(file)
    sys.path.insert(0, str(file.parent))
    sys.modules[module.__name__] = module
    try:
        # Cached bytecode would miss an edit that keeps the file's size, made within a second.
        exec(compile(file.read_bytes(), str(file), "exec"), vars(module))
    except BaseException:
        del sys.modules[module.__name__]
        raise
    return module


def load_observes(text: str) -> str | Callable[..., Any]:
    """The name of a ready feature map as it is, or the user's own function."""
    return load_function(text) if ":" in text else text
