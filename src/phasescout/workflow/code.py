"""Which code a job ran: the project's modules and the numerical libraries that it really imported."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from phasescout.base.hashing import code_hash, hash_of_code
from phasescout.workflow.preloading import used_packages

PACKAGE = Path(__file__).resolve().parents[1]
LIBRARIES = {
    **{name: name for name in ("numpy", "scipy", "numba", "torch", "pandas", "hdbscan", "shapely")},
    **{name: name for name in ("gymnasium", "matplotlib", "plotly", "ribs", "jax", "diffrax")},
    "scikit-learn": "sklearn",
    "llvmlite": "numba",  # every job asks it for the processor's type, but only numba computes with it
}
"""The libraries whose version can change a result, each with the module whose import shows its use."""
SCRIPT = "script"
INPUT = "input "
"""Before the name of a file, program, library or variable that a user's model was seen to use."""
EDITED = "edited while the job ran"

Code = dict[str, str]
"""A hash for the script and for each source file; a version for each library."""


_parsed: dict[bytes, str] = {}
"""The hash of each content that was read ahead. Parsing its sources would cost a job a tenth of a second."""


def read_ahead() -> None:
    """For the jobs that will be forked from this process."""
    for file in PACKAGE.rglob("*.py"):
        if not file.is_relative_to(PACKAGE / "benchmarks"):
            content = file.read_bytes()
            _parsed[content] = hash_of_code(content)


@cache
def _source_state(file: Path) -> str:
    with suppress(OSError, KeyError):
        return _parsed[file.read_bytes()]
    return code_hash(file)


@cache
def _in_package(file: str) -> str:
    return Path(file).resolve().relative_to(PACKAGE).as_posix()


@cache
def _library_state(name: str) -> str:
    try:
        return version(name)
    except PackageNotFoundError:
        return "missing"


def _source(part: str, script: Path) -> Path | None:
    if part == SCRIPT:
        return script
    if part.startswith("./"):
        return Path(part)
    return PACKAGE / part if part.endswith(".py") else None


@cache
def _state(part: str, script: Path) -> str:
    if part.startswith(INPUT):
        from phasescout.provenance.inputs import state

        return state(part.removeprefix(INPUT))
    source = _source(part, script)
    return _source_state(source) if source else _library_state(part)


def _source_files() -> Iterator[str]:
    """The package's modules, but for this machinery, and the user's own below the working folder."""
    folder, installed = f"{Path.cwd()}{os.sep}", f"{sys.prefix}{os.sep}"
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        if name in ("__main__", "__mp_main__", "phasescout") or name.rpartition(".")[0] == __package__:
            continue
        if name.startswith("phasescout.") and file:
            yield _in_package(file)
        elif file.startswith(folder) and file.endswith(".py") and not file.startswith(installed):
            yield f"./{file.removeprefix(folder)}"


def imported_code(script: Path, started: float) -> Code:
    """What this process has loaded. A file saved since `started` may not be the one that it loaded."""
    used = used_packages()
    parts = [
        SCRIPT,
        *_source_files(),
        *(library for library, module in LIBRARIES.items() if module in used),
    ]

    def edited(part: str) -> bool:
        source = _source(part, script)
        return source is not None and started < source.stat().st_mtime <= time.time()

    return {part: EDITED if edited(part) else _state(part, script) for part in sorted(parts)}


def all_parts() -> list[str]:
    """What a job may have loaded, where nothing says what it did."""
    return [SCRIPT, *(file.relative_to(PACKAGE).as_posix() for file in PACKAGE.rglob("*.py")), *LIBRARIES]


def code_as_it_is(parts: Iterable[str], script: Path) -> Code:
    return {part: _state(part, script) for part in sorted(parts)}


def changed_code(code: Code, script: Path) -> list[str]:
    """The parts of `code` that are no longer as they were."""
    return [part for part, state in code.items() if _state(part, script) != state]
