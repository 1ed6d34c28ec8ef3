"""Coordinates for a knob whose values have no order, in which no two are much nearer than two others."""

from functools import cache

import numpy as np

from phasescout.base.arrays import Array, stream


def choice_columns(units: Array, count: int, most: int) -> Array:
    """(points, columns): for each point, a vector of length 1.

    Up to `most` choices get a column each. More get random directions in that many, nearly at right angles.
    """
    return _directions(count, most)[np.minimum(units * count, count - 1).astype(int)]


@cache
def _directions(count: int, most: int) -> Array:
    if count <= most:
        return np.eye(count)
    drawn = stream(0, "choices").normal(size=(count, most))
    return drawn / np.linalg.norm(drawn, axis=1, keepdims=True)
