"""From an observation to the result that a study keeps of it."""

import hashlib
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.observations.objects import RunFailed, as_observation, flaw_in
from phasescout.observations.times import on_even_steps
from phasescout.study.events import Result

LONGEST_REASON = 500


def failure(reason: str, digest: str = "") -> Result:
    """A failed run. The reason is made fit to store and to show on one line."""
    printable = "".join(letter if letter.isprintable() else " " for letter in reason[: 4 * LONGEST_REASON])
    return Result(reason=" ".join(printable.split())[:LONGEST_REASON] or "failed", digest=digest)


def lost(error: RunFailed) -> Result:
    return failure(error.reason, "" if error.observation is None else _digest(error.observation.values))


def measure(observation: Any, feature_map: Callable[[Any], Array], kind: str) -> Result:
    """What the feature map cannot take raises `InputError`.

    A custom feature map gets what the model returned, and may know what to do with NaN. Any other gets the
    values of an `Observation`, at even steps.
    """
    if kind == "custom":
        found = feature_map(observation)
        features = as_observation(found, "vector").values if isinstance(found, Mapping) else np.array(found)
    else:
        even = on_even_steps(observation)
        features, observation = np.array(feature_map(np.asarray(even))), observation.values
    features = features.ravel()
    if not features.size or features.dtype.kind not in "biuf":
        raise InputError(
            f"The features must be a vector of real numbers, not {features.dtype} of shape {features.shape}."
        )
    if features.dtype != np.float32:
        features = features.astype(np.float64, copy=False)
    digest = _digest(features if kind == "custom" else observation)
    if flaw := flaw_in(features):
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


def _digest(values: Array) -> str:
    """Of the numbers, whatever their type and layout in memory."""
    plain = np.ascontiguousarray(values, np.complex128 if values.dtype.kind == "c" else np.float64)
    digest = hashlib.sha256(str(plain.squeeze().shape).encode())
    digest.update(plain.reshape(-1).view(np.uint8).data)
    return digest.hexdigest()[:16]
