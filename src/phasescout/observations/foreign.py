"""Knowing other libraries' objects without importing those libraries."""

import dataclasses
from types import SimpleNamespace
from typing import Any

import numpy as np

from phasescout.base.arrays import Array


class Record(dict[str, Any]):
    """Stands in for a solver's result or a dataclass: its entries are also attributes."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


def library_of(item: Any) -> str:
    return type(item).__module__.partition(".")[0]


def is_pandas(item: Any) -> bool:
    """A DataFrame or a Series, or another library's subclass of one."""
    return hasattr(type(item), "iloc")


def is_solution(item: Any) -> bool:
    """The result of scipy's `solve_ivp` or of diffrax's `diffeqsolve`, or an object laid out like one."""
    if is_pandas(item) or library_of(item) == "xarray":
        return False
    return (hasattr(item, "t") and hasattr(item, "y") and hasattr(item, "success")) or (
        hasattr(item, "ts") and hasattr(item, "ys")
    )


def attributes_of(item: Any) -> dict[str, Any] | None:
    """The entries of a dataclass or a namespace; None for anything else."""
    if dataclasses.is_dataclass(item) and not isinstance(item, type):
        return {field.name: getattr(item, field.name) for field in dataclasses.fields(item)}
    return vars(item) if isinstance(item, SimpleNamespace) else None


def pde_record(held: Any) -> Record:
    """What can be kept of a field of py-pde, a collection of them, or a storage of either over time."""
    is_storage = hasattr(held, "times")
    state = held[0] if is_storage and len(held) else held
    record = Record(
        data=np.asarray(held.data),
        grid=Record(shape=held.grid.shape),
        labels=list(getattr(state, "labels", ())),
    )
    return Record(record, times=np.asarray(held.times)) if is_storage else record


def plain_array(item: Any) -> Array:
    """Masked values become NaN, and number types that NumPy lacks, such as bfloat16, become float32."""
    if hasattr(item, "detach"):
        item = item.detach().cpu().resolve_conj()
        item = item.float() if "bfloat" in str(item.dtype) else item
        return np.asarray(item.numpy())
    if np.ma.is_masked(item):
        return np.ma.filled(item * 1.0, np.nan)
    array = np.asarray(item)
    return array.astype(np.float32) if array.dtype.name == "bfloat16" else array
