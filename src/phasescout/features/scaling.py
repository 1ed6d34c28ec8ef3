"""Take the units out of features, in a way that a few divergent runs cannot spoil."""

import numpy as np

from phasescout.base.arrays import Array

ROUNDING = 1e-5
"""Relative differences below this are put down to rounding, in single precision too."""


def spread(values: Array) -> Array:
    """For each column, its range without the outliers, or with them if all other values are equal."""
    ordered = np.sort(values, axis=0)
    trim = min(len(values) // 20, 10 + len(values) // 100)
    inner, whole = ordered[-1 - trim] - ordered[trim], ordered[-1] - ordered[0]
    rounding = ROUNDING * np.abs(ordered[len(values) // 2])
    return np.where(inner > rounding, inner, np.where(whole > rounding, whole, np.inf))


def rescale(values: Array, scales: Array) -> Array:
    """Each column about its median, in units of its scale; outliers are drawn in."""
    with np.errstate(over="ignore"):
        return np.clip((values - np.median(values, axis=0)) / scales, -2.0, 2.0)
