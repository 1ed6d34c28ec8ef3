"""Named arrays side by side: what a dict, a table and a dataset all come down to."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from itertools import chain
from typing import Any

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.observations.foreign import (
    is_pandas,
    plain_array,
)
from phasescout.observations.kinds import GRIDS, PATHS, TIMED
from phasescout.observations.observation import Observation
from phasescout.observations.time_columns import as_times, is_clock_name, split_times, unit_in


def numbers(item: Any, what: str = "the observation") -> Array:
    """A copy, since a model may fill the same array again in its next run."""
    try:
        if isinstance(item, list | tuple) and item and hasattr(item[0], "detach"):
            item = [plain_array(row) for row in item]
        values = plain_array(item)
        if values.dtype.kind == "O" and values.ndim:
            values = np.array(values.tolist())
    except (TypeError, ValueError, RuntimeError) as error:
        raise InputError(
            f"wrong shape: {what} is not one regular array ({error}). Return an array, (times, values), "
            "or a dict of arrays"
        ) from None
    if values.dtype.kind not in "biufc":
        remedy = (
            ". Leave it out, or give its states numbers" if values.dtype.kind in "US" and values.ndim else ""
        )
        held = "text" if remedy else type(item).__name__
        if isinstance(item, str):
            remedy = ". If it names a file, give it as a pathlib.Path"
        raise InputError(f"wrong shape: {what} is {held}, not an array of numbers{remedy}")
    return np.array(values, order="C")


def timed(observation: Observation, stamps: Any, name: str = "") -> Observation:
    """With times, there is no doubt about which axis they run along."""
    times, unit = as_times(stamps)
    values = observation.values
    if values.ndim > 1 and len(values) != times.size == values.shape[-1]:
        values = np.ascontiguousarray(np.moveaxis(values, -1, 0))
    return replace(observation, values=values, times=times, time_unit=unit or unit_in(name), guess=None)


def read_entries(entries: Mapping[Any, Any], kind: str, seeks_times: bool) -> Observation:
    named = {str(name): value for name, value in entries.items()}
    dates = [name for name, value in named.items() if is_dates(value) and kind in (*TIMED, "custom")]
    unused = [name for name, value in named.items() if _is_one_word(value)]
    arrays = {
        name: numbers(value, f"the entry {name!r}")
        for name, value in named.items()
        if name not in dates + unused
    }
    if not arrays:
        raise InputError("wrong shape: the observation has no entry that holds numbers")
    rank = max(array.ndim for array in arrays.values())
    if kind == "vector" or rank == 0:
        return _left_out(_vector(arrays), unused)
    lines = [name for name, array in arrays.items() if array.ndim == 1]
    clocks = dates
    if seeks_times and kind in TIMED and rank > 1 and not dates:
        clocks = [name for name in lines if is_clock_name(name)] or ([] if kind in PATHS else lines)
    # Beside a field or a swarm, a line of numbers holds the grid's coordinates or the particles' masses.
    least = 2 if rank > 1 and kind not in PATHS else 1
    unused += [name for name, array in arrays.items() if array.ndim < least and name not in clocks[:1]]
    arrays = {name: array for name, array in arrays.items() if name not in unused + clocks[:1]}
    if clocks:
        stamps = named[clocks[0]]
        arrays = {name: timed(Observation(array), stamps).values for name, array in arrays.items()}
        return _left_out(timed(_stacked(arrays, kind), stamps, clocks[0]), unused)
    found = _stacked(arrays, kind)
    return _left_out(_without_times(found, arrays, kind) if seeks_times and kind in PATHS else found, unused)


def _without_times(stacked: Observation, arrays: dict[str, Array], kind: str) -> Observation:
    """The channels get back their own type, which was widened while they stood beside the times."""
    found = split_times(stacked.values, stacked.names, kind)
    types = [array.dtype for name, array in arrays.items() if array.ndim > 1 or name in (found.names or ())]
    return replace(found, values=found.values.astype(np.result_type(*types), copy=False))


def _is_one_word(item: Any) -> bool:
    """A setting, which a table repeats in every row."""
    if is_pandas(item) and item.ndim == 1 and len(item) and isinstance(item.iloc[0], str):
        return bool(item.nunique() == 1)
    return item is None or isinstance(item, str)


def is_dates(item: Any) -> bool:
    if isinstance(item, list | tuple):
        return bool(item) and isinstance(item[0], date)
    return getattr(getattr(item, "dtype", None), "kind", "") in ("m", "M")


def _left_out(observation: Observation, names: list[str]) -> Observation:
    if not names:
        return observation
    note = f"The features leave out {', '.join(map(repr, names))}: they are text, or do not run in time."
    return replace(observation, notes=(*observation.notes, note))


def _spelled_out(name: str, count: int, is_lone: bool) -> list[str]:
    return [name] if is_lone else [f"{name}[{at}]" for at in range(count)]


def _vector(arrays: dict[str, Array]) -> Observation:
    names = [
        each for name, array in arrays.items() for each in _spelled_out(name, array.size, array.size == 1)
    ]
    values = np.concatenate([array.ravel() for array in arrays.values()])
    return Observation(values, names=tuple(names), kind="vector")


def _stacked(arrays: dict[str, Array], kind: str) -> Observation:
    """Species on a grid go along an axis of their own; anything else goes along the last."""
    is_grid = kind in GRIDS or (kind == "custom" and all(array.ndim > 2 for array in arrays.values()))
    rank = 2 if kind.startswith("particles") else 1
    shapes = {array.shape if is_grid else array.shape[:rank] for array in arrays.values()}
    if len(shapes) > 1:
        listed = ", ".join(f"{name} {array.shape}" for name, array in list(arrays.items())[:6])
        raise InputError(f"wrong shape: the entries differ in shape: {listed}. Record them all alike")
    if is_grid:
        axis = 0 if kind == "image" else 1
        return Observation(np.stack(list(arrays.values()), axis), names=tuple(arrays), species_axis=axis)
    blocks = {
        name: array.reshape(*array.shape[:rank], int(np.prod(array.shape[rank:])))
        for name, array in arrays.items()
    }
    names = [_spelled_out(name, block.shape[-1], block.shape[-1] == 1) for name, block in blocks.items()]
    return Observation(np.concatenate(list(blocks.values()), -1), names=tuple(chain(*names)))
