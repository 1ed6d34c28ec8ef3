"""Spikes and other events, as rows of [time, unit] in order of time."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.observations.entries import numbers
from phasescout.observations.foreign import is_pandas
from phasescout.observations.observation import Observation
from phasescout.observations.time_columns import is_clock_name, unit_in

MOST_UNITS = 10**7
"""Larger whole numbers are taken as the units' names."""
FORMS = "Return an array of times, a list or dict of such arrays, one for each unit, or (times, units)."


def read_events(returned: Any) -> Observation:
    if isinstance(returned, Observation):
        is_raster = returned.times is not None
        found = (
            _array(numbers(returned.values), returned.times) if is_raster else read_events(returned.values)
        )
        units = returned.units or len(returned.names or ()) or found.units
        stated = {"values": found.values, "units": units, "span": returned.span or found.span, "times": None}
        return _checked(replace(returned, **stated))  # type: ignore[arg-type]
    if is_pandas(returned):
        returned = (
            {name: returned[name] for name in returned.columns} if returned.ndim == 2 else returned.values
        )
    if isinstance(returned, Mapping):
        clocks = [name for name in returned if is_clock_name(str(name))]
        if len(clocks) == 1 and len(returned) <= 2:
            others = [returned[name] for name in returned if name not in clocks]
            found = _pair(returned[clocks[0]], others[0]) if others else _trains([returned[clocks[0]]])
            return _checked(replace(found, time_unit=unit_in(str(clocks[0]))))
        return _checked(replace(_trains(list(returned.values())), names=tuple(map(str, returned)) or None))
    if isinstance(returned, tuple) and len(returned) == 2 and _are_units(*returned):
        return _checked(_pair(*returned))
    if isinstance(returned, list | tuple) and any(np.iterable(train) for train in returned[:1]):
        if isinstance(returned, list) and all(isinstance(row, tuple) and len(row) == 2 for row in returned):
            return _checked(_pair(*zip(*returned, strict=True)))
        return _checked(_trains(list(returned)))
    if isinstance(returned, np.ndarray) and returned.dtype == object:
        return _checked(_trains(list(returned)))
    return _checked(_array(numbers(returned), None))


def _are_units(times: Any, units: Any) -> bool:
    """Two units' trains are rarely of one length, and hardly ever whole numbers as well."""
    try:
        labels, shape = np.asarray(units), np.shape(times)
    except ValueError:
        return False
    if labels.ndim != 1 or shape != labels.shape:
        return False
    return labels.dtype.kind not in "fc" or _is_whole(labels)


def _is_whole(values: Array) -> bool:
    """Whether they could count or number units."""
    return bool(np.all((values == np.rint(values.real * 1.0)) & (values >= 0) & (values < MOST_UNITS)))


def _rows(times: Array, units: Array) -> Array:
    if times.ndim != 1 or times.shape != units.shape or times.dtype.kind == "c":
        raise InputError(f"wrong shape: the events' times are {times.dtype} of shape {times.shape}. {FORMS}")
    return np.column_stack([times, units]).astype(float)[np.argsort(times, kind="stable")]


def _trains(trains: list[Any]) -> Observation:
    times = [np.atleast_1d(numbers(train, "a unit's events")) for train in trains] or [np.empty(0)]
    if any(train.ndim > 1 for train in times):
        raise InputError(f"wrong shape: a unit's events are not one list of times. {FORMS}")
    units = np.repeat(np.arange(len(times)), [len(train) for train in times])
    return Observation(_rows(np.concatenate(times), units), units=len(times))


def _pair(times: Any, units: Any) -> Observation:
    try:
        labels = np.asarray(units)
    except ValueError:
        raise InputError(f"wrong shape: the events' units are not one list. {FORMS}") from None
    if labels.dtype.kind in "biuf" and _is_whole(labels):
        return Observation(_rows(numbers(times, "the events' times"), labels))
    names, indices = np.unique(labels.astype(str), return_inverse=True)
    rows = _rows(numbers(times, "the events' times"), indices)
    return Observation(rows, names=tuple(names.tolist()) or None, units=len(names) or None)


def _array(values: Array, times: Array | None) -> Observation:
    """Times; rows of [time, unit]; or a raster, which counts the events in each (time, unit)."""
    is_raster = values.dtype.kind == "b" or times is not None
    if (values.ndim <= 1 and not is_raster) or (values.ndim == 1 and not values.size):
        return _trains([values])
    if (
        values.ndim == 2
        and values.shape[1] == 2
        and not is_raster
        and _is_whole(values[:, 1])
        and not _is_raster(values)
    ):
        return _pair(values[:, 0], values[:, 1])
    if (
        values.ndim not in (1, 2)
        or not _is_whole(values)
        or (times is not None and len(times) != len(values))
    ):
        raise InputError(f"wrong shape: an array of shape {values.shape} does not list events. {FORMS}")
    counts = (values[:, None] if values.ndim == 1 else values).real.astype(int)
    clock = np.arange(len(counts)) if times is None else times
    rows, units = (np.repeat(index, counts[counts > 0]) for index in np.nonzero(counts))
    span = (float(clock[0]), float(clock[-1])) if len(clock) > 1 else None
    return Observation(_rows(clock[rows], units), units=counts.shape[1], span=span)


def _is_raster(values: Array) -> bool:
    """Of two units. A list of events does not give the same time and unit over and over."""
    return _is_whole(values) and 2 * len(np.unique(values, axis=0)) < len(values)


def _checked(observation: Observation) -> Observation:
    times, units = observation.values.T
    seen = int(units.max(initial=0)) + 1
    count, span = observation.units or seen, observation.span
    if count < seen or len(observation.names or range(count)) != count:
        raise InputError(f"The events are of {max(seen, count)} units. Give that many `units` and `names`.")
    if span is not None and (
        len(span) != 2 or span[0] >= span[1] or np.any((times < span[0]) | (times > span[1]))
    ):
        raise InputError(f"The span is {span}. Give (start, end), with every event between them.")
    return replace(observation, units=count, kind="events")
