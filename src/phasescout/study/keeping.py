"""What is kept of a run's observation and of its file, as bytes."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from phasescout.base.arrays import Array, bytes_of_rows
from phasescout.base.errors import InputError
from phasescout.space.axes import is_number
from phasescout.store.packing import pack, unpack

if TYPE_CHECKING:
    from phasescout.observations.observation import Observation

KEEP_MB = 32.0
"""A hundred frames of 200 by 200 cells, or a million times of three channels."""
MOST_MB = 900.0
"""SQLite takes no blob above 1,000 MB."""


@dataclass(frozen=True)
class Source:
    """The file that an observation was read from."""

    name: str
    content: bytes | None
    """None if the file was larger than `keep_mb`."""


class Kept(NamedTuple):
    observation: bytes | None = None
    is_thinned: bool = False
    source: bytes | None = None


NOTHING = Kept()


def checked_size(keep_mb: Any) -> float:
    if isinstance(keep_mb, bool) or not (is_number(keep_mb) and 0 <= keep_mb <= MOST_MB):
        raise InputError(
            f"keep_mb is {keep_mb!r}. Give the megabytes to keep of each run, from 0 (none) to {MOST_MB:.0f}."
        )
    return float(keep_mb)


def keep(observation: Observation | None, file: Path | None, keep_mb: float) -> Kept:
    if observation is None or not keep_mb or _is_lost(observation):
        return NOTHING
    most_bytes = int(keep_mb * 1e6)
    source = None if file is None else _packed_file(file, most_bytes)
    arrays, facts = observation.to_arrays()
    if sum(array.nbytes for array in arrays.values()) > most_bytes:
        observation = observation.thinned(most_bytes)
        if not observation.values.size or observation.nbytes > MOST_MB * 1e6:
            return Kept(source=source)
        arrays, facts = observation.to_arrays()
    return Kept(pack([arrays, facts]), observation.is_thinned, source)


def keep_file(file: Path, keep_mb: float) -> Kept:
    """Of a file that only the user's own function can read."""
    fits = file.is_file() and file.stat().st_size <= keep_mb * 1e6
    return Kept(source=_packed_file(file, keep_mb * 1e6)) if fits else NOTHING


def _packed_file(file: Path, most_bytes: float) -> bytes:
    return pack([str(file), np.fromfile(file, np.uint8) if file.stat().st_size <= most_bytes else None])


def is_bare_array(returned: Any) -> bool:
    return type(returned) is np.ndarray and returned.dtype.kind in "biufc"


def keep_array(values: Array, keep_mb: float) -> Kept:
    """As `keep` for a bare array that the user's own features read, at a tenth of the cost if it is small."""
    if values.nbytes > keep_mb * 1e6:
        return keep(_as_observation(values), None, keep_mb)
    return Kept(_first_line(values.dtype, values.shape) + values.tobytes())


def packed_rows(rows: Array) -> list[bytes]:
    """The observation that `keep_array` keeps of each row, if they are small."""
    first_line = _first_line(rows.dtype, rows.shape[1:])
    return [first_line + row for row in bytes_of_rows(rows)]


@lru_cache
def _first_line(dtype: np.dtype[Any], shape: tuple[int, ...]) -> bytes:
    packed = pack(_as_observation(np.zeros(shape, dtype)).to_arrays())
    return packed[: packed.index(b"\n") + 1]


def _as_observation(values: Array) -> Observation:
    from phasescout.observations.objects import as_observation

    return as_observation(values, "custom")


def observation_in(packed: bytes) -> Observation:
    from phasescout.observations.observation import Observation

    return Observation.from_arrays(*unpack(packed))


def source_in(packed: bytes) -> Source:
    name, content = unpack(packed)
    return Source(name, None if content is None else content.tobytes())


def _is_lost(observation: Observation) -> bool:
    """The user's own features may read any part of an object, so it counts only if all of it can be kept."""

    def has_lost(form: Any) -> bool:
        return form["type"] == "lost" or any(map(has_lost, (*form.get("keys", ()), *form.get("items", ()))))

    return observation.kind == "custom" and observation.form is not None and has_lost(observation.form)
