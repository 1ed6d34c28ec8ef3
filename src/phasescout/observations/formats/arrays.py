"""Files of named arrays: NumPy's, MATLAB's and HDF5."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.observations.events import read_events
from phasescout.observations.formats.samples import without_overloads
from phasescout.observations.formats.settings import is_timing, with_stated_times
from phasescout.observations.kinds import GRIDS, SHAPES, TIMED, refuse_transposed
from phasescout.observations.observation import Observation
from phasescout.observations.readers import read as read_object
from phasescout.observations.time_columns import is_clock_name
from phasescout.observations.units import symbol


def read_numpy(path: Path, kind: str) -> Observation:
    with path.open("rb") as file:
        loaded = np.load(file, allow_pickle=False)
        return _observation({"": loaded} if isinstance(loaded, np.ndarray) else dict(loaded), {}, kind, path)


def read_matlab(path: Path, kind: str) -> Observation:
    from pymatreader import read_mat

    return _observation(dict(_flattened(read_mat(path))), {}, kind, path)


def read_hdf5(path: Path, kind: str) -> Observation:
    import h5py

    entries, settings = {}, {}

    def visit(name: str, item: Any) -> None:
        for key, value in item.attrs.items():
            is_of_times = key.lower() in ("unit", "units") and is_clock_name(name.rpartition("/")[2])
            settings["time unit" if is_of_times else key] = _text(value)
        if isinstance(item, h5py.Dataset):
            entries[name] = item[()]

    try:
        opened = h5py.File(path, "r", locking=False)  # another process may hold its lock
    except OSError:
        opened = h5py.File(path, "r")  # within one process, all handles must lock alike
    with opened as file:
        visit("", file)
        file.visititems(visit)
    return _observation(entries, settings, kind, path)


def _flattened(variables: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The fields of a struct are named as the members of a group."""
    for name, value in variables.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{name}/")
        elif not name.startswith("__"):
            yield prefix + name, value


def _text(value: Any) -> str:
    value = value.item() if isinstance(value, np.ndarray) and value.size == 1 else value
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _observation(entries: dict[str, Any], settings: dict[str, str], kind: str, path: Path) -> Observation:
    short = [name.rpartition("/")[2] for name in entries]
    entries = dict(zip(short if len(set(short)) == len(short) else entries, entries.values(), strict=True))
    least = 1 if kind == "vector" or len(entries) == 1 else 2
    arrays = {name: np.asarray(each) for name, each in entries.items() if _count_of_numbers(each) >= least}
    if kind in GRIDS and any(array.ndim > 1 for array in arrays.values()):  # without the grid's coordinates
        arrays = {name: array for name, array in arrays.items() if array.ndim > 1 or is_clock_name(name)}
    if not arrays:
        raise InputError(f"{path} holds no array of numbers. Save the measurement into it as one.")
    settings |= {name: _text(value) for name, value in entries.items() if name not in arrays}
    try:
        found = _together(arrays, kind)
    except InputError as error:
        raise InputError(f"{path}: {str(error).rstrip('.')}.") from None
    if left_out := [name for name in entries if name not in arrays and not is_timing(name)]:
        note = f"Left out, as no part of the measurement: {', '.join(map(repr, left_out[:12]))}."
        found = replace(found, notes=(*found.notes, note))
    if kind not in TIMED or not found.values.ndim:
        return found
    if found.times is not None and not found.time_unit:
        found = replace(found, time_unit=symbol(settings.get("time unit", "")))
    return without_overloads(with_stated_times(found, settings), path)


def _count_of_numbers(value: Any) -> int:
    is_numeric = isinstance(value, np.ndarray | np.generic | int | float | complex)
    return np.size(value) if is_numeric and np.asarray(value).dtype.kind in "biufcmMV" else 0


def _together(arrays: dict[str, Array], kind: str) -> Observation:
    """As if a model had returned them. A lone array's name is a variable's, and names no channel."""
    held = next(iter(arrays.values())) if len(arrays) == 1 else arrays
    if kind == "events":
        return read_events(held)
    found = read_object(held, kind if kind in SHAPES or len(arrays) > 1 else "custom")
    if found.times is None and found.names is None:
        refuse_transposed(found.values, kind)
    return replace(found, kind="")
