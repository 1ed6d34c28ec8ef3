"""What a model depends on outside its code: files, programs, libraries and environment variables.

An input's name is its kind and then what it is, as in "file table.csv". Its state needs no model to be found.
"""

import hashlib
import os
import shutil
from collections.abc import Mapping
from enum import Enum, auto
from functools import cache, lru_cache
from importlib.metadata import packages_distributions, version
from pathlib import Path

from phasescout.base.hashing import HEX_DIGITS, code_hash, short_hash

FILE, PROGRAM, LIBRARY, VARIABLE = "file ", "program ", "library ", "variable "
MISSING, OWN = "missing", "written by the model"
SMALL_BYTES = 2**16
"""A smaller file is hashed every time, since a quick edit can leave its size and its times as they were."""
MOST_REMEMBERED = 4096

Stamp = tuple[int, int, int]


class Use(Enum):
    READ = auto()
    WRITTEN = auto()
    EDITED = auto()
    """Read, and then changed by something else before the run ended."""
    UNCLEAR = auto()
    """Missing, or perhaps the output of a program. It counts only if another run has read it."""


def stamp(file: str | Path) -> Stamp | None:
    """Its size, and when its content and its entry were last changed. None if it is no file."""
    try:
        status = Path(file).stat()
        return (status.st_size, status.st_mtime_ns, status.st_ctime_ns) if Path(file).is_file() else None
    except (OSError, ValueError):  # any text may be tried as a name
        return None


def state(name: str) -> str:
    kind, space, what = name.partition(" ")
    if kind + space == LIBRARY:
        return ", ".join(map(version, sorted(set(_distributions().get(what, ()))))) or MISSING
    if kind + space == VARIABLE:
        return short_hash(os.fsencode(os.environ[what])) if what in os.environ else MISSING  # may be a secret
    path = Path(shutil.which(what) or what) if kind + space == PROGRAM else Path(what)
    if not path.is_dir():
        return _content(path)
    files = sorted(file for file in path.rglob("*") if file.is_file() and "__pycache__" not in file.parts)
    return short_hash(ascii([(str(file.relative_to(path)), _content(file)) for file in files]).encode())


def moved(known: Mapping[str, str]) -> dict[str, str]:
    """Today's state of the inputs that are no longer as they were."""
    return {name: now for name, old in known.items() if old != OWN and (now := state(name)) != old}


def sorted_out(known: Mapping[str, str], used: Mapping[str, Use]) -> tuple[dict[str, str], dict[str, str]]:
    """Of what one run used, the states of those that have changed, and of those that are new."""
    used = {name: use for name, use in used.items() if known.get(name) != OWN}
    changed = moved({name: known[name] for name, use in used.items() if name in known and use != Use.WRITTEN})
    changed |= {name: state(name) for name, use in used.items() if use == Use.EDITED and name not in known}
    new = {name: state(name) for name, use in used.items() if use == Use.READ and name not in known}
    return changed, new | {name: OWN for name, use in used.items() if use == Use.WRITTEN}


def described(known: Mapping[str, str], changed: Mapping[str, str]) -> list[str]:
    def change(name: str, now: str) -> str:
        if now == MISSING:
            return f"the {name} is missing"
        return f"the {name} was {known[name]} and is now {now}" if name.startswith(LIBRARY) else f"the {name}"

    return [change(name, now) for name, now in changed.items()]


_distributions = cache(packages_distributions)


def _content(file: Path) -> str:
    if (now := stamp(file)) is None or not os.access(file, os.R_OK):
        return MISSING
    if file.suffix == ".py":
        return code_hash(file)
    return short_hash(file.read_bytes()) if now[0] < SMALL_BYTES else _hashed_once(file.resolve(), now)


@lru_cache(MOST_REMEMBERED)
def _hashed_once(file: Path, _: Stamp) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()[:HEX_DIGITS]
