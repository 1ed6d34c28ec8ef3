"""Check an observation where it enters, and drop its transient."""

from typing import Any

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError


def numeric(observation: Any, kind: str, shapes: str, dimensions: tuple[int, ...] | None) -> Array:
    """The observation as an array of finite numbers with one of the given numbers of axes."""
    try:
        values = np.asarray(observation)
        if values.dtype.kind not in "fc":
            values = values.astype(float)
    except (TypeError, ValueError) as error:
        raise InputError(f'observes="{kind}" needs numbers of shape {shapes}: {error}') from error
    if not values.size or (dimensions is not None and values.ndim not in dimensions):
        raise InputError(
            f'observes="{kind}" needs shape {shapes}, but the observation has shape {values.shape}. '
            "Change what the model returns, or choose another `observes`."
        )
    if not np.isfinite(values).all():
        raise InputError("The observation holds NaN or infinity.")
    return values


def real(observation: Any, kind: str, shapes: str, dimensions: tuple[int, ...] | None) -> Array:
    """As `numeric`, refusing complex numbers."""
    values = numeric(observation, kind, shapes, dimensions)
    if values.dtype.kind == "c":
        raise InputError(
            f'observes="{kind}" needs real numbers. Return the modulus, the angle or the real part.'
        )
    return values


def require_times(values: Array, kind: str, least: int) -> None:
    if len(values) < least:
        raise InputError(
            f'observes="{kind}" needs at least {least} times along the first axis, but the observation has '
            f'shape {values.shape}. Put time first, record more times, or use observes="vector" for a list '
            "of numbers."
        )


def settled(values: Array, most: int) -> Array:
    """The later half of a run, thinned evenly to at most `most` times that include the last."""
    tail = values[len(values) // 2 :] if len(values) > 3 else values
    return tail[:: -int(np.ceil(len(tail) / most))][::-1].astype(float)


def rounding(values: Array) -> float:
    """The relative error that the number type alone explains, after a long computation."""
    return max(1e-11, 16 * float(np.finfo(values.dtype).eps))
