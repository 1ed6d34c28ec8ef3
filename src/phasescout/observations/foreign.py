"""Knowing other libraries' objects without importing those libraries."""

from typing import Any

import numpy as np

from phasescout.base.arrays import Array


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
