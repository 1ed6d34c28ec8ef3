"""A user's own source files, as opposed to those of installed libraries."""

import ast
import importlib.util
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.machinery import PathFinder
from pathlib import Path

STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))


def is_local(file: str | Path) -> bool:
    path = Path(file)
    return {"site-packages", "dist-packages"}.isdisjoint(path.parts) and not path.is_relative_to(
        STANDARD_LIBRARY
    )


def module_files(name: str, search: list[str]) -> dict[str, Path]:
    """The local files that importing `name` runs, by module. Nothing is imported to find them."""
    files, parts = {}, name.split(".")
    for depth, part in enumerate(parts, 1):
        module = ".".join(parts[:depth])
        spec = getattr(sys.modules.get(module), "__spec__", None) or PathFinder.find_spec(part, search)
        if spec is None or (spec.origin and not (spec.has_location and is_local(spec.origin))):
            break
        if spec.origin:
            files[module] = Path(spec.origin)
        search = list(spec.submodule_search_locations or [])
    return files


def absolute(module: str | None, level: int, package: str | None) -> str:
    """The module that a possibly relative import means, or "" if there is none."""
    try:
        return importlib.util.resolve_name("." * level + (module or ""), package)
    except ImportError:
        return ""


def imported_files(modules: Iterable[str], search: list[str]) -> dict[str, Path]:
    """The local files of these modules, and of all that they import, directly or not."""
    files: dict[str, Path] = {}
    waiting = list(modules)
    while waiting:
        for module, file in module_files(waiting.pop(), search).items():
            if module not in files and module.partition(".")[0] != "phasescout":
                files[module] = file
                package = module if file.stem == "__init__" else module.rpartition(".")[0]
                waiting += imports_in(file, package)
    return files


def imports_in(file: Path, package: str) -> Iterator[str]:
    """Every module that the file may import. `from a import b` gives a.b, since b may be a module."""
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (parent := absolute(node.module, node.level, package)):
            yield from (f"{parent}.{alias.name}" for alias in node.names)
