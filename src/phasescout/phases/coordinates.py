"""Features without their units, and the space in which distance means difference of behaviour."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.protocol import Features

ROUNDING = 1e-6
"""Relative differences below this are put down to rounding, in single precision too."""
STRAYS = 2
"""A span leaves out this many runs at each end, so that a run which diverged cannot set the scale."""
FARTHEST = 1e3
"""In spans. Values and noise are cut off here."""
VAGUE = 0.15
"""In spans. A value with this much noise counts half in a run's behaviour."""
ALIKE_FEATURES = 12
"""More features than this mostly repeat each other, and together weigh no more."""


def spans_of(values: Array, noise: Array) -> Array:
    """How far each feature ranges among the runs that know it; infinite if it does not vary."""
    known = noise < np.ptp(values, axis=0)
    ordered, count = np.sort(np.where(known, values, np.nan), axis=0), known.sum(axis=0)
    trim, columns = np.minimum(count // 20, STRAYS), np.arange(values.shape[1])
    span = ordered[np.maximum(count - 1 - trim, 0), columns] - ordered[trim, columns]
    return np.where(span > ROUNDING * np.abs(ordered[count // 2, columns]), span, np.inf)


def in_spans(values: Array, noise: Array) -> tuple[Array, Array, Array]:
    """The values and the noise in units of each feature's span, and those spans."""
    spans = spans_of(values, noise)
    with np.errstate(over="ignore", invalid="ignore"):
        scaled, blur = values / spans, np.nan_to_num(noise / spans, nan=FARTHEST)
    middle = np.median(scaled, axis=0)
    return np.clip(scaled, middle - FARTHEST, middle + FARTHEST), np.minimum(blur, FARTHEST), spans


def embed(features: Features, used: Array | bool = True) -> Array:
    """(runs, k) coordinates in which a distance of about 1 is a wholly different behaviour."""
    if not len(features.values):
        return np.empty((0, 1))
    values, noise, _ = in_spans(features.values, features.noise)
    trust = 1 / (1 + (noise / VAGUE) ** 2)
    coordinates = trust * np.clip(values - np.median(values, axis=0), -2, 2)
    coordinates = coordinates[:, used & (np.ptp(coordinates, axis=0) > 0)]
    coordinates *= np.sqrt(ALIKE_FEATURES / max(coordinates.shape[1], ALIKE_FEATURES))
    return np.hstack([coordinates, 0.5 * np.eye(features.regimes.max() + 1)[features.regimes]])
