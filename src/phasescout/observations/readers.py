"""Taking the values, times and names out of each sort of object. `kinds` then checks their shape."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from phasescout.base.arrays import Array
from phasescout.observations.entries import numbers, read_entries, timed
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
from phasescout.observations.labelled import read_frame, read_xarray
from phasescout.observations.observation import Observation
from phasescout.observations.time_columns import split_times

DENSE_POINTS = 4
"""Samples of a solver's dense output to a step: enough for a spline to follow a method of order 8."""


def read(returned: Any, kind: str, seeks_times: bool = True) -> Observation:
    """Where the times are known already, no column is taken for them."""
    if is_solution(returned):
        return _solution(returned, kind)
    if is_pandas(returned):
        return read_frame(returned, kind, seeks_times)
    if library_of(returned) == "xarray":
        return read_xarray(returned, kind, seeks_times)
    if library_of(returned) == "pde":
        return _pde(pde_record(returned), kind)
    if isinstance(returned, Record) and "grid" in returned and "labels" in returned:
        return _pde(returned, kind)
    if (attributes := attributes_of(returned)) is not None:
        return read_entries(attributes, kind, seeks_times)
    if hasattr(returned, "get_model_vars_dataframe"):
        return read_frame(returned.get_model_vars_dataframe(), kind, seeks_times)
    if isinstance(returned, Mapping):
        return read_entries(returned, kind, seeks_times)
    if isinstance(returned, tuple) and hasattr(returned, "_asdict"):
        return read_entries(returned._asdict(), kind, seeks_times)
    if isinstance(returned, list) and returned and all(isinstance(row, Mapping) for row in returned):
        return read_entries(
            {key: [row.get(key, np.nan) for row in returned] for key in returned[0]}, kind, seeks_times
        )
    if isinstance(returned, tuple) and kind in TIMED and len(returned) == 2 and _is_pair(*returned, kind):
        return timed(read(returned[1], kind, False), returned[0])
    if isinstance(returned, np.ndarray) and returned.dtype.names:
        return read_entries({name: returned[name] for name in returned.dtype.names}, kind, seeks_times)
    values = numbers(returned)
    if (
        isinstance(returned, tuple)
        and kind in PATHS
        and values.ndim == 2
        and len(values) < FEW_TIMES["series"] <= values.shape[1]
    ):
        return replace(read_entries(dict(enumerate(returned)), kind, seeks_times), names=None)  # (t, x, y)
    if isinstance(returned, tuple) and values.ndim == 1 and len(values) < FEW_TIMES["series"]:
        return Observation(values, kind="vector")
    names = tuple(map(str, getattr(returned, "colnames", ()))) or None
    return (
        split_times(values, names, kind)
        if seeks_times and kind in PATHS
        else Observation(values, names=names)
    )


def _is_pair(first: Any, second: Any, kind: str) -> bool:
    """A field of two frames is the one other thing that two arrays can be."""
    try:
        return np.ndim(first) == 1 and (kind in PATHS or not _is_alike(first, second))
    except ValueError:
        return False


def _is_alike(first: Any, second: Any) -> bool:
    return not isinstance(second, Mapping) and np.shape(first) == np.shape(second)


def _solution(solution: Any, kind: str) -> Observation:
    if hasattr(solution, "ts"):
        stamps, found = plain_array(solution.ts), solution.ys
        found = read(dict(enumerate(found)) if type(found) in (tuple, list) else found, kind, False)
        reached = np.isfinite(stamps)  # diffrax fills the steps that it did not take with infinity
        return timed(replace(found, values=found.values[reached]), stamps[reached])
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


def _pde(held: Record, kind: str) -> Observation:
    values, axis = numbers(held.data), int("times" in held)
    found = Observation(values, numbers(held.times) if axis and kind in (*TIMED, "custom") else None)
    if kind not in GRIDS or values.ndim != axis + 1 + len(held.grid.shape):
        return found
    names = tuple(held.labels) if len(held.labels) == values.shape[axis] and all(held.labels) else None
    return replace(found, names=names, species_axis=axis)
