"""What a model returned, as JSON and plain arrays, so that it can be rebuilt without pickle.

An array that is only a view of the observation's values or times is not kept twice: its form names the view.
"""

from collections import deque
from collections.abc import Iterator, Mapping
from datetime import date, datetime
from typing import Any

import numpy as np

from phasescout.base.arrays import Array, Arrays
from phasescout.observations.foreign import (
    Record,
    attributes_of,
    is_pandas,
    is_solution,
    library_of,
    plain_array,
)

Form = dict[str, Any]
WHOLE: Form = {"type": "array", "view": "values"}
DEEPEST = 8
"""An object nested deeper than this probably holds itself."""


def describe(returned: Any, values: Array, times: Array | None) -> tuple[Form, Arrays]:
    """The form of an object from which `values` and `times` were read, and its other arrays."""
    writer = _Writer(values, times)
    return writer.form(returned, 0), writer.extras


def is_linked(form: Any) -> bool:
    """Whether every array in it is a view, so that it still fits when rows are dropped."""
    if isinstance(form, dict):
        is_fixed = "extra" in form or form.get("type") in ("objects", "range") or form.get("axis") == 0
        return not is_fixed and all(map(is_linked, form.values()))
    return not isinstance(form, list) or all(map(is_linked, form))


def view_of(form: Form, values: Array, times: Any) -> Array:
    match form["view"]:
        case "values":
            return values
        case "squeezed":
            return values[..., 0]
        case "time last":
            return np.moveaxis(values, 0, -1)
        case "times":
            return np.asarray(times)
        case "with times":
            return np.insert(values.astype(form["dtype"]), form["at"], times, axis=1)
    return np.asarray(np.take(values, form["at"], axis=form["axis"]))


class _Writer:
    def __init__(self, values: Array, times: Array | None) -> None:
        self.values, self.times = values, times
        self.extras: Arrays = {}
        self.next_slice = 0

    def form(self, item: Any, depth: int) -> Form:
        def each(items: Any) -> list[Form]:
            return [self.form(inner, depth + 1) for inner in items]

        def entries(kind: str, mapping: Mapping[Any, Any]) -> Form:
            return {"type": kind, "keys": each(mapping), "items": each(mapping.values())}

        if depth > DEEPEST:
            return {"type": "lost", "name": type(item).__name__}
        if item is None or isinstance(item, str | bool | int):
            return {"type": "plain", "value": item}
        if isinstance(item, float | complex | np.number | np.bool_):
            # As bytes, since JSON has no NaN, and no single precision.
            number = np.asarray(item)
            dress = "scalar" if isinstance(item, np.generic) else "list"
            return {"type": "number", "dtype": number.dtype.str, "bytes": number.tobytes().hex(), "as": dress}
        if isinstance(item, range):
            return {"type": "range", "items": each((item.start, item.stop, item.step))}
        if isinstance(item, date):
            return {"type": "datetime" if isinstance(item, datetime) else "date", "value": item.isoformat()}
        if isinstance(item, deque):
            return {"type": "deque", "items": each([list(item), item.maxlen])}
        if is_solution(item):
            given = item if isinstance(item, Mapping) else vars(item)
            kept = {name: self.form(value, depth + 1) for name, value in given.items()}
            kept = {name: form for name, form in kept.items() if form["type"] != "lost"}
            return {"type": "record", "keys": each(kept), "items": list(kept.values())}
        if library_of(item) == "xarray":
            return {"type": "xarray", "name": type(item).__name__, "items": each([item.to_dict("array")])}
        if isinstance(item, Mapping):
            return entries("record" if isinstance(item, Record) else "dict", item)
        if _is_records(item):
            return entries("records", {key: [row[key] for row in item] for key in item[0]})
        if isinstance(item, tuple) and hasattr(item, "_asdict"):
            return entries("namedtuple", item._asdict())
        if isinstance(item, list | tuple):
            kind = "list" if isinstance(item, list) else "tuple"
            if (regular := _regular(item)) is not None:
                return self.array(regular) | {
                    "as": "rows" if isinstance(item[0], np.ndarray | np.generic) else kind
                }
            return {"type": kind, "items": each(item)}
        if is_pandas(item):
            is_frame = item.ndim == 2
            columns = [item.iloc[:, at] for at in range(item.shape[1])] if is_frame else [item]
            return {
                "type": "frame" if is_frame else "column",
                "keys": each(item.columns if is_frame else [item.name]),
                "items": [self.column(column) for column in columns],
                "index": self.index(item.index),
            }
        if hasattr(item, "__array__"):
            named = {"colnames": list(item.colnames)} if getattr(item, "colnames", None) else {}
            return self.array(plain_array(item)) | named | {"library": library_of(item)}
        if (attributes := attributes_of(item)) is not None:
            return entries("record", attributes)
        return {"type": "lost", "name": type(item).__name__}

    def column(self, column: Any) -> Form:
        """With the name of its type, if that is one of pandas' own."""
        if isinstance(column.dtype, np.dtype):
            return self.array(column.to_numpy())
        if getattr(column.dtype, "tz", None) is not None:
            plain = np.array(column, f"datetime64[{column.dtype.unit}]")
        elif hasattr(column.dtype, "freq"):
            plain = np.asarray(column.astype(str))
        else:
            plain = column.to_numpy(na_value=np.nan) if column.hasnans else column.to_numpy()
        return {"type": "typed", "name": str(column.dtype), "items": [self.array(plain)]}

    def index(self, index: Any) -> Form:
        names = [None if name is None else str(name) for name in index.names]
        if type(index).__name__ == "RangeIndex" and (index.start, index.step, index.name) == (0, 1, None):
            return {"type": "count"}
        levels = [self.column(index.get_level_values(at)) for at in range(index.nlevels)]
        return {"type": "index", "names": names, "items": levels}

    def array(self, array: Array) -> Form:
        if array.dtype.names:
            items = [self.array(array[name]) for name in array.dtype.names]
            return {"type": "structured", "names": list(array.dtype.names), "items": items}
        if array.dtype.kind in "OUST":
            items = [self.form(item, DEEPEST - 2) for item in array.astype(object).ravel()]
            return {"type": "objects", "shape": list(array.shape), "items": items, "text": array.dtype.kind}
        form: Form = {"type": "array", "dtype": array.dtype.str}
        if array.dtype.kind in "mM":
            array = array.astype(np.int64)
        for view in self.views(array):
            seen = view_of(form | view, self.values, self.times)
            if seen.shape == array.shape and _holds(seen, array):
                self.next_slice += view["view"] == "slice"
                return form | view
        key = str(len(self.extras))
        self.extras[key] = np.array(array)
        return form | {"extra": key}

    def views(self, array: Array) -> Iterator[Form]:
        """Those worth comparing. Columns are met in the order in which they were read."""
        values, has_times = self.values, self.times is not None
        if values.dtype.kind not in "biufc":
            return
        yield {"view": "values"}
        if has_times:
            yield {"view": "times"}
        if values.ndim == array.ndim + 1:
            if values.shape[-1] == 1:
                yield {"view": "squeezed"}
            for axis in {values.ndim - 1, min(1, values.ndim - 1), 0}:
                if self.next_slice < values.shape[axis]:
                    yield {"view": "slice", "axis": axis, "at": self.next_slice}
        if values.ndim > 1:
            yield {"view": "time last"}
        if has_times and values.ndim == 2 and array.shape == (len(values), values.shape[1] + 1):
            for at in np.flatnonzero((array[-1:] == np.asarray(self.times)[-1:]).any(axis=0)).tolist():
                yield {"view": "with times", "at": at}


def _holds(seen: Array, array: Array) -> bool:
    """Whether casting `seen` gives `array` bit for bit."""
    if seen.dtype.kind == "c" and array.dtype.kind != "c":
        return False
    with np.errstate(all="ignore"):
        return seen.astype(array.dtype, copy=False).tobytes() == array.tobytes()


def _is_records(item: Any) -> bool:
    """A list of dicts with the same keys, which is far smaller when kept as columns."""
    if not isinstance(item, list) or not item or not all(type(row) is dict and row for row in item):
        return False
    return all(list(row) == list(item[0]) for row in item)


def _regular(items: list[Any] | tuple[Any, ...]) -> Array | None:
    """As one array, if it gives them back exactly: numbers of one type, lists of such, or like arrays."""
    leaves: Any = items
    while isinstance(items, list) and leaves and all(type(leaf) is list for leaf in leaves):
        leaves = [inner for leaf in leaves for inner in leaf]
    types = set(map(type, leaves))
    if len(types) != 1:
        return None
    if not types <= {bool, int, float, complex}:
        is_numpy = isinstance(leaves[0], np.generic) or (types == {np.ndarray} and leaves[0].ndim > 0)
        if not (
            is_numpy and leaves is items and isinstance(items, list) and len({a.dtype for a in items}) == 1
        ):
            return None
    try:
        array = np.asarray(items)
    except ValueError:
        return None
    return array if array.dtype.kind in ("iu" if types == {int} else "biufc") else None
