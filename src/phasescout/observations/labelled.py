"""The labelled data of pandas and xarray."""

from dataclasses import replace
from typing import Any

import numpy as np

from phasescout.base.errors import InputError
from phasescout.observations.entries import is_dates, numbers, read_entries, timed
from phasescout.observations.kinds import GRIDS, PATHS, TIMED
from phasescout.observations.observation import Observation
from phasescout.observations.time_columns import is_clock_name, split_times


def read_frame(table: Any, kind: str, seeks_times: bool) -> Observation:
    """A DataFrame or a Series."""
    index = table.index
    if table.ndim == 1:
        if index.inferred_type == "string":
            return read_entries(table.to_dict(), kind, seeks_times)
        table = table.to_frame(0 if table.name is None else table.name)
    if table.columns.has_duplicates:
        raise InputError("wrong shape: two columns of the table have one name. Rename one of them")
    if index.nlevels == 2 and kind in TIMED:  # a row for each time and agent
        if index.has_duplicates:
            raise InputError("wrong shape: the table has two rows for one time and agent. Keep one of them")
        wide = {name: table[name].unstack() for name in table.columns}
        found = read_entries({name: each.to_numpy() for name, each in wide.items()}, kind, False)
        return timed(found, next(iter(wide.values())).index, str(index.names[0] or ""))
    is_clock = index.dtype.kind in "fmM" or is_clock_name(str(index.name))
    found = _columns(table, kind, seeks_times and not is_clock)
    if not (seeks_times and kind in TIMED and found.times is None and index.dtype.kind in "iufmM"):
        return found
    # An unnamed index of whole numbers only numbers the rows, unless some were dropped.
    is_count = index.dtype.kind in "iu" and index.name is None
    if is_count and (not index.is_monotonic_increasing or np.all(np.diff(index) == 1)):
        return found
    return timed(found, index, str(index.name or ""))


def _columns(table: Any, kind: str, seeks_times: bool) -> Observation:
    is_named = table.columns.inferred_type != "integer"
    if kind in (*PATHS, "custom") or (kind == "vector" and is_named and len(table) == 1):
        found = read_entries({name: _column(table[name]) for name in table.columns}, kind, seeks_times)
        return found if is_named else replace(found, names=None)
    values = numbers(table.to_numpy())
    if kind == "field" and seeks_times:
        return replace(split_times(values, tuple(map(str, table.columns)), kind), names=None)
    return Observation(values.ravel() if kind == "vector" and 1 in values.shape else values)


def _column(column: Any) -> Any:
    if is_dates(column):
        return column
    return (
        column.to_numpy(float, na_value=np.nan) if column.dtype.kind in "iuf" and column.hasnans else column
    )


def read_xarray(labelled: Any, kind: str, seeks_times: bool) -> Observation:
    """An xarray DataArray or Dataset. Its time is the dimension named like one, or else the first."""
    is_set = hasattr(labelled, "data_vars")
    dims = list(labelled.dims)
    dated = [dim for dim in dims if is_clock_name(str(dim)) or is_dates(labelled[dim])]
    clock = (dated or dims or [None])[0] if kind in (*TIMED, "snapshots") else None
    if clock is not None:
        labelled = labelled.transpose(clock, *(dim for dim in dims if dim != clock))
    if is_set:
        entries = {name: array.values for name, array in labelled.data_vars.items()}
        found = read_entries(entries, kind, seeks_times and clock not in labelled.coords)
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
    found = timed(found, labelled[clock].values, str(clock))
    return replace(found, time_unit=found.time_unit or str(labelled[clock].attrs.get("units", "")))
