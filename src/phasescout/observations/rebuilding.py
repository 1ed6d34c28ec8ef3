"""From a form back to the object that it describes."""

import sys
from collections import deque, namedtuple
from datetime import date, datetime
from typing import Any

import numpy as np

from phasescout.base.arrays import Array, Arrays
from phasescout.base.errors import InputError
from phasescout.observations.foreign import (
    Record,
)
from phasescout.observations.forms import Form, view_of


class NamedColumns(np.ndarray):
    """Stands in for an array whose columns can be taken by name, as roadrunner's can."""

    colnames: list[str]

    def __getitem__(self, index: Any) -> Any:
        return np.asarray(self)[np.s_[:, self.colnames.index(index)] if isinstance(index, str) else index]


def rebuild(form: Form, values: Array, times: Array | None, extras: Arrays) -> Any:
    keys, items = (
        [rebuild(inner, values, times, extras) for inner in form.get(part, ())] for part in ("keys", "items")
    )
    match form["type"]:
        case "plain":
            return form["value"]
        case "array":
            array = extras[form["extra"]] if "extra" in form else view_of(form, values, times)
            return _dressed(np.array(array).astype(form.get("dtype", array.dtype), copy=False), form)
        case "range" | "deque":
            return (range if form["type"] == "range" else deque)(*items)
        case "date" | "datetime":
            return (date if form["type"] == "date" else datetime).fromisoformat(form["value"])
        case "number":
            return _dressed(np.frombuffer(bytes.fromhex(form["bytes"]), form["dtype"]).reshape(()), form)
        case "records":
            return [dict(zip(keys, row, strict=True)) for row in zip(*items, strict=True)]
        case "objects":
            objects = np.fromiter(items, object, len(items)).reshape(form["shape"])
            return _dressed(objects.astype(str) if form["text"] == "U" else objects, form)
        case "structured":
            return np.rec.fromarrays(items, names=form["names"])
        case "list" | "tuple":
            return items if form["type"] == "list" else tuple(items)
        case "dict" | "record":
            return (dict if form["type"] == "dict" else Record)(zip(keys, items, strict=True))
        case "namedtuple":
            return namedtuple("Returned", keys)(*items)
        case "typed" | "count" | "index" | "frame" | "column":
            index = rebuild(form["index"], values, times, extras) if "index" in form else None
            return _table(form, keys, items, index)
        case "xarray" if "xarray" in sys.modules:
            return getattr(sys.modules["xarray"], form["name"]).from_dict(items[0])
        case "xarray":
            raise InputError("The run returned an xarray object. Import xarray, so that it can be rebuilt.")
    raise InputError(
        f"The run returned a {form.get('name')}, which cannot be kept. Run it again, or let the model return "
        "arrays, tables, or dicts and tuples of them."
    )


def _dressed(array: Array, form: Form) -> Any:
    """A tensor is one again only if its library is loaded, as it is wherever a function expects one."""
    match form.get("as"), form.get("library"):
        case "scalar", _:
            return array[()]
        case "list", _:
            return array.tolist()
        case "tuple", _:
            return tuple(array.tolist())
        case "rows", _:
            return list(array)
        case _, "torch" if "torch" in sys.modules:
            return sys.modules["torch"].from_numpy(array)
        case _, "jax" | "jaxlib" if "jax.numpy" in sys.modules:
            return sys.modules["jax.numpy"].asarray(array)
    if "colnames" in form:
        named = array.view(NamedColumns)
        named.colnames = form["colnames"]
        return named
    return array


def _table(form: Form, keys: list[Any], items: list[Any], index: Any) -> Any:
    import pandas as pd

    if form["type"] == "typed":
        column = pd.Series(items[0])
        return (
            (column.dt.tz_localize("UTC") if form["name"].startswith("datetime") else column)
            .astype(form["name"])
            .array
        )
    if form["type"] == "count":
        return None
    if form["type"] == "index":
        levels = pd.MultiIndex.from_arrays(items, names=form["names"])
        return levels if len(items) > 1 else pd.Index(items[0], name=form["names"][0])
    if form["type"] == "column":
        return pd.Series(items[0], index, name=keys[0])
    return pd.DataFrame(dict(enumerate(items)), index).set_axis(keys, axis="columns")
