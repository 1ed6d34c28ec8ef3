"""Features that assume nothing: responses to fixed random filters, as in ROCKET (Dempster 2020)."""

from functools import cache

import numpy as np
from scipy import ndimage

from phasescout.base.arrays import Array, stream
from phasescout.features.measurement import Measurements, average

TAPS = {1: (5, 17), 2: (3, 5), 3: (3, 3)}
"""The side of each filter, by the number of axes."""
NAMES = tuple(f"{pooled} under random filter {number}" for number in (1, 2) for pooled in ("size", "skew"))


@cache
def filters(axes: int) -> list[Array]:
    """Their weights fall off from the middle, so that their gain changes only slowly with the wavelength."""
    drawn = []
    for number, side in enumerate(TAPS[axes]):
        distances = np.linalg.norm(np.indices((side,) * axes) - side // 2, axis=0)
        weights = stream(number, "random filter").normal(size=distances.shape) * np.exp(-3 * distances / side)
        # A grid has no direction of its own, so a filter is the same under quarter turns and mirroring.
        if axes > 1:
            rings = np.unique(distances, return_inverse=True)[1]
            weights = weights.ravel()[rings]
        drawn.append(weights / np.linalg.norm(weights))
    return drawn


def _correlated(values: Array, weights: Array) -> Array:
    if weights.ndim == 1:
        return ndimage.correlate1d(values, weights)
    return ndimage.correlate(values, weights[None])


def filter_responses(standard: Array, noise: float) -> Measurements:
    """`standard` is (1, time) or (frame, *grid), with mean 0 and variance 1. It is squashed first, so that
    a response depends on the shape of a wave and not only on its spectrum."""
    squashed, measured = np.tanh(standard), []
    for weights in filters(standard.ndim - 1):
        response = _correlated(squashed, weights).ravel()
        size = np.abs(response)
        measured += [average(size), average(response * size)]
    return {name: each.blurred(noise) for name, each in zip(NAMES, measured, strict=True)}
