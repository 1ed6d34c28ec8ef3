"""Taking the values, times and names out of each sort of object. `kinds` then checks their shape."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.observations.foreign import (
    Record,
    attributes_of,
    is_pandas,
    is_solution,
    library_of,
    pde_record,
    plain_array,
)
from phasescout.observations.kinds import FEW_TIMES, GRIDS, PATHS, TIMED
from phasescout.observations.observation import Observation
from phasescout.observations.time_columns import as_times, is_clock_name, split_times, unit_in

DENSE_POINTS = 4
"""Samples of a solver's dense output to a step: enough for a spline to follow a method of order 8."""


def read(returned: Any, kind: str) -> Observation:
    if is_solution(returned):
        return _solution(returned, kind)
    if is_pandas(returned):
        return _table(returned, kind)
    if library_of(returned) == "xarray":
        return _labelled(returned, kind)
    if library_of(returned) == "pde":
        return _pde(pde_record(returned), kind)
    if isinstance(returned, Record) and "grid" in returned and "labels" in returned:
        return _pde(returned, kind)
    if (attributes := attributes_of(returned)) is not None:
        return _entries(attributes, kind)
    if hasattr(returned, "get_model_vars_dataframe"):
        return _table(returned.get_model_vars_dataframe(), kind)
    if isinstance(returned, Mapping):
        return _entries(returned, kind)
    if isinstance(returned, tuple) and hasattr(returned, "_asdict"):
        return _entries(returned._asdict(), kind)
    if isinstance(returned, list) and returned and all(isinstance(row, Mapping) for row in returned):
        return _entries({key: [row.get(key, np.nan) for row in returned] for key in returned[0]}, kind)
    if isinstance(returned, tuple) and kind in TIMED and len(returned) == 2 and _is_pair(*returned, kind):
        return _timed(read(returned[1], "stated"), returned[0])
    if isinstance(returned, np.ndarray) and returned.dtype.names:
        return _entries({name: returned[name] for name in returned.dtype.names}, kind)
    values = numbers(returned)
    if isinstance(returned, tuple) and values.ndim == 1 and len(values) < FEW_TIMES["series"]:
        return Observation(values, kind="vector")
    names = tuple(map(str, getattr(returned, "colnames", ()))) or None
    return split_times(values, names, kind) if kind in PATHS else Observation(values, names=names)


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
        raise InputError(f"wrong shape: {what} is {held}, not an array of numbers{remedy}")
    return np.array(values, order="C")


def _shape(item: Any) -> tuple[int, ...]:
    return tuple(item.shape) if hasattr(item, "shape") else np.shape(item)


def _is_pair(first: Any, second: Any, kind: str) -> bool:
    """A field of two frames is the one other thing that two arrays can be."""
    try:
        return len(_shape(first)) == 1 and (kind in PATHS or _shape(first) != _shape(second))
    except ValueError:
        return False


def _timed(observation: Observation, stamps: Any, name: str = "") -> Observation:
    """With times, there is no doubt about which axis they run along."""
    times, unit = as_times(stamps)
    values = observation.values
    if values.ndim > 1 and len(values) != times.size == values.shape[-1]:
        values = np.ascontiguousarray(np.moveaxis(values, -1, 0))
    return replace(observation, values=values, times=times, time_unit=unit or unit_in(name))


def _solution(solution: Any, kind: str) -> Observation:
    if hasattr(solution, "ts"):
        stamps, found = plain_array(solution.ts), solution.ys
        found = read(dict(enumerate(found)) if type(found) in (tuple, list) else found, "stated")
        reached = np.isfinite(stamps)  # diffrax fills the steps that it did not take with infinity
        return _timed(replace(found, values=found.values[reached]), stamps[reached])
    times = numbers(solution.t, "the solver's t").astype(float)
    values = np.ascontiguousarray(numbers(solution.y, "the solver's y").T)
    if kind not in (*TIMED, "snapshots") and len(values):
        return Observation(values[-1], notes=("Of the solver's result, only the last state was read.",))
    forwards = -1.0 if len(times) and times[-1] < times[0] else 1.0
    observation = Observation(values, forwards * times)
    if not callable(getattr(solution, "sol", None)) or len(times) < 2 or _is_even(times):
        return observation
    between = np.arange((len(times) - 1) * DENSE_POINTS + 1) / DENSE_POINTS
    dense = np.interp(between, np.arange(len(times)), times)
    return replace(observation, dense_times=forwards * dense, dense_values=solution.sol(dense).T.copy())


def _is_even(times: Array) -> bool:
    return bool(np.allclose(np.diff(times), times[1] - times[0], rtol=1e-6, atol=0))


def _entries(entries: Mapping[Any, Any], kind: str) -> Observation:
    """A dict's entries, or a table's columns, side by side."""
    named = {str(name): value for name, value in entries.items()}
    stamps = {name: value for name, value in named.items() if _is_dates(value) and kind in TIMED}
    words = [name for name, value in named.items() if _is_one_word(value)]
    arrays = {
        name: numbers(value, f"the entry {name!r}")
        for name, value in named.items()
        if name not in stamps and name not in words
    }
    if not arrays:
        raise InputError("wrong shape: the observation has no entry that holds numbers")
    if kind == "vector" or all(array.ndim == 0 for array in arrays.values()):
        return _left_out(_vector(arrays), words)
    constants = [name for name, array in arrays.items() if array.ndim == 0]
    arrays = {name: array for name, array in arrays.items() if array.ndim}
    if kind in TIMED and not stamps and (kind not in PATHS or max(a.ndim for a in arrays.values()) > 1):
        lines = [name for name, array in arrays.items() if array.ndim == 1]
        clocks = [name for name in lines if is_clock_name(name)] or ([] if kind in PATHS else lines)
        stamps = {name: arrays.pop(name) for name in clocks[:1] if len(arrays) > 1}
    for name, times in list(stamps.items())[:1]:
        arrays = {key: _timed(Observation(array), times).values for key, array in arrays.items()}
        return _left_out(_timed(_stacked(arrays, kind), times, name), words + constants)
    found = _stacked(arrays, kind)
    if kind in PATHS:
        found = split_times(found.values, found.names, kind)
        # Beside the times, single precision and whole numbers were widened.
        types = [
            array.dtype for name, array in arrays.items() if array.ndim > 1 or name in (found.names or ())
        ]
        values = found.values if any(each.kind == "c" for each in types) else found.values.real
        found = replace(found, values=values.astype(np.result_type(*types), copy=False))
    return _left_out(found, words + constants)


def _is_one_word(item: Any) -> bool:
    """A setting, which a table repeats in every row."""
    if is_pandas(item) and item.ndim == 1 and len(item) and isinstance(item.iloc[0], str):
        return bool(item.nunique() == 1)
    return item is None or isinstance(item, str)


def _is_dates(item: Any) -> bool:
    return getattr(getattr(item, "dtype", None), "kind", "") in ("m", "M")


def _left_out(observation: Observation, names: list[str]) -> Observation:
    if not names:
        return observation
    note = f"The features leave out {', '.join(map(repr, names))}: text, or a lone number beside series."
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
    rank = 2 if kind.startswith("particles") else 1
    shapes = {array.shape if kind in GRIDS else array.shape[:rank] for array in arrays.values()}
    if len(shapes) > 1:
        listed = ", ".join(f"{name} {array.shape}" for name, array in list(arrays.items())[:6])
        raise InputError(f"wrong shape: the entries differ in shape: {listed}. Record them all alike")
    if kind in GRIDS:
        axis = 0 if kind == "image" else 1
        return Observation(np.stack(list(arrays.values()), axis), names=tuple(arrays), species_axis=axis)
    blocks = {
        name: array.reshape(*array.shape[:rank], int(np.prod(array.shape[rank:])))
        for name, array in arrays.items()
    }
    names = [_spelled_out(name, block.shape[-1], block.shape[-1] == 1) for name, block in blocks.items()]
    return Observation(np.concatenate(list(blocks.values()), -1), names=tuple(sum(names, [])))  # noqa: RUF017


def _table(table: Any, kind: str) -> Observation:
    index = table.index
    if table.ndim == 1:
        if index.inferred_type == "string":
            return _entries(table.to_dict(), kind)
        table = table.to_frame(0 if table.name is None else table.name)
    is_named = table.columns.inferred_type != "integer"
    if index.nlevels == 2 and kind in TIMED:  # a row for each time and agent
        wide = {name: table[name].unstack() for name in table.columns}
        first = next(iter(wide.values()))
        return _timed(_entries({name: each.to_numpy() for name, each in wide.items()}, kind), first.index)
    if kind not in PATHS and (kind != "vector" or not is_named):
        values = numbers(table.to_numpy())
        found = split_times(values, tuple(map(str, table.columns)), kind) if kind == "field" else None
        found = found or Observation(values.ravel() if kind == "vector" and 1 in values.shape else values)
        found = replace(found, names=tuple(map(str, table.columns)) if kind == "stated" else None)
    else:
        if table.columns.has_duplicates:
            raise InputError("wrong shape: two columns of the table have one name. Rename one of them")
        is_clock = index.dtype.kind in "fmM" or is_clock_name(str(index.name))
        columns = {name: _column(table[name]) for name in table.columns}
        found = _entries(columns, "stated" if is_clock and kind in PATHS else kind)
        found = found if is_named else replace(found, names=None)
    is_count = index.dtype.kind in "iu" and index.name is None
    has_times = index.dtype.kind in "iufmM" and not (is_count and np.all(np.diff(index) == 1))
    if (
        kind in TIMED
        and found.times is None
        and has_times
        and (index.is_monotonic_increasing or not is_count)
    ):
        return _timed(found, index, str(index.name or ""))
    return found


def _column(column: Any) -> Any:
    if _is_dates(column):
        return column
    return (
        column.to_numpy(float, na_value=np.nan) if column.dtype.kind in "iuf" and column.hasnans else column
    )


def _labelled(labelled: Any, kind: str) -> Observation:
    """An xarray DataArray or Dataset. Its time is the dimension named like one, or else the first."""
    is_set = hasattr(labelled, "data_vars")
    dims = list(labelled.dims)
    dated = [dim for dim in dims if is_clock_name(str(dim)) or _is_dates(labelled[dim])]
    clock = (dated or dims or [None])[0] if kind in (*TIMED, "snapshots") else None
    if clock is not None:
        labelled = labelled.transpose(clock, *(dim for dim in dims if dim != clock))
    if is_set:
        entries = {name: array.values for name, array in labelled.data_vars.items()}
        found = _entries(entries, "stated" if kind in PATHS and clock in labelled.coords else kind)
    else:
        found = Observation(numbers(labelled.values))
        worded = [at for at, dim in enumerate(labelled.dims) if labelled[dim].dtype.kind in "UOT"]
        if worded and (kind in GRIDS or worded[-1] == labelled.ndim - 1):
            names = tuple(map(str, labelled[labelled.dims[worded[-1]]].values))
            found = replace(found, names=names, species_axis=worded[-1] if kind in GRIDS else None)
        elif labelled.name is not None and labelled.ndim == 1 and kind in PATHS:
            found = replace(found, names=(str(labelled.name),))
    if kind not in TIMED or clock not in labelled.coords or labelled[clock].dtype.kind not in "iufmM":
        return found
    found = _timed(found, labelled[clock].values, str(clock))
    return replace(found, time_unit=found.time_unit or str(labelled[clock].attrs.get("units", "")))


def _pde(held: Record, kind: str) -> Observation:
    values, axis = numbers(held.data), int("times" in held)
    found = Observation(values, numbers(held.times) if axis and kind in (*TIMED, "stated") else None)
    if kind not in GRIDS or values.ndim != axis + 1 + len(held.grid.shape):
        return found
    names = tuple(held.labels) if len(held.labels) == values.shape[axis] and all(held.labels) else None
    return replace(found, names=names, species_axis=axis)
