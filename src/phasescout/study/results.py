"""From an observation to the result that a study keeps of it."""

import hashlib
from collections.abc import Callable
from typing import Any

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.observations.time_columns import without_clock
from phasescout.study.events import Result

LONGEST_REASON = 500


def failure(reason: str, digest: str = "") -> Result:
    """A failed run. The reason is made fit to store and to show on one line."""
    printable = "".join(letter if letter.isprintable() else " " for letter in reason[: 4 * LONGEST_REASON])
    return Result(reason=" ".join(printable.split())[:LONGEST_REASON] or "failed", digest=digest)


def measure(observation: Any, feature_map: Callable[[Any], Array], kind: str) -> Result:
    """NaN or infinity gives a failure; what the feature map cannot take raises `InputError`.

    A custom feature map may take any object, and may know what to do with NaN.
    """
    if kind != "custom":
        columns, observation = getattr(observation, "columns", None), _numbers(observation)
        if flaw := _flaw(observation):
            return failure(f"the observation holds {flaw}", _digest(observation))
        if columns is not None and kind not in ("image", "vector"):
            _, observation = without_clock(list(map(str, columns)), observation, _error_in_row)
    features = np.array(feature_map(observation)).ravel()
    if not features.size or features.dtype.kind not in "biuf":
        raise InputError(
            f"The features must be a vector of real numbers, not {features.dtype} of shape {features.shape}."
        )
    if features.dtype != np.float32:
        features = features.astype(np.float64, copy=False)
    digest = _digest(features if kind == "custom" else observation)
    if flaw := _flaw(features):
        return failure(f"the features hold {flaw}", digest)
    return Result(features, digest=digest)


def misfit(result: Result, size: int) -> str:
    """Why the result cannot stand beside runs with `size` features, or "" if it can."""
    if result.features is None or size in (0, len(result.features)):
        return ""
    return (
        f"wrong shape: it gives {len(result.features)} features where the other runs give {size}. "
        "Runs may differ in length, but not in their channels"
    )


def _error_in_row(row: int, complaint: str) -> InputError:
    return InputError(f"In row {row} of the table, {complaint}")


def _numbers(observation: Any) -> Array:
    if np.ma.isMaskedArray(observation):
        observation = np.ma.filled(observation * 1.0, np.nan)
    try:
        values = np.asarray(observation)
    except (TypeError, ValueError, RuntimeError) as error:
        is_tuple = isinstance(observation, tuple)
        hint = ". Of a tuple such as (times, values), return only the values" if is_tuple else ""
        raise InputError(f"wrong shape: the observation is not one regular array ({error}){hint}") from None
    if values.dtype.kind not in "biufc":
        raise InputError(
            f"wrong shape: the observation is {type(observation).__name__}, not an array of numbers"
        )
    return values


def _flaw(values: Array) -> str:
    if np.isfinite(values).all():
        return ""
    return "NaN" if np.isnan(values).any() else "infinity"


def _digest(values: Array) -> str:
    """Of the numbers, whatever their type and layout in memory."""
    plain = np.ascontiguousarray(values, np.complex128 if values.dtype.kind == "c" else np.float64)
    digest = hashlib.sha256(str(plain.squeeze().shape).encode())
    digest.update(plain.reshape(-1).view(np.uint8).data)
    return digest.hexdigest()[:16]
