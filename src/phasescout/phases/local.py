"""Planes fitted to the runs around a point: how a quantity lies and slopes there."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from phasescout.base.arrays import Array
from phasescout.phases.choices import choice_columns
from phasescout.space.space import Space

STIFFNESS = 1e-3
"""A plane stays level along a direction in which its runs have less than this share of their variance."""
MOST_COLUMNS = 32
"""For one knob's choices. A plane costs the cube of its columns."""
CLOSE = 5
"""A run is compared with a plane through this many others for each of the plane's coefficients."""


@dataclass(frozen=True)
class Metric:
    """Turns points of the unit cube into *places*, between which distances are measured."""

    space: Space
    knobs: Array
    """The length of each knob's range; 0 for an idle one, which gets no column."""

    @property
    def owners(self) -> Array:
        """The knob of each column."""
        widths = np.clip(self.space.choices, 1, MOST_COLUMNS)
        return np.repeat(np.arange(len(widths)), widths * (self.knobs > 0))

    def __call__(self, points: Array) -> Array:
        blocks = [
            length * (choice_columns(units, count, MOST_COLUMNS) if count else units[:, None])
            for length, count, units in zip(
                self.knobs, self.space.choices, self.space.snap(points).T, strict=True
            )
            if length
        ]
        return np.hstack(blocks)


def nearest(places: Array, at: Array, count: int) -> tuple[Array, Array]:
    """The distances and rows of the nearest places, nearest first; of all if there are fewer."""
    return KDTree(places).query(at, np.arange(min(count, len(places))) + 1)


def fading(distances: Array) -> Array:
    """Weights that add up to 1, and fall to 0 at the farthest, so that no fit jumps as its runs change."""
    weights = (1 - (distances / (1.001 * distances[:, -1:] + 1e-12)) ** 2) ** 2
    return weights / weights.sum(axis=1, keepdims=True)


def plane(offsets: Array, weights: Array) -> tuple[Array, Array]:
    """Weighted least squares, given the (points, runs, columns) offsets of each point's runs from it.

    Gives what each run's value adds to the height, (points, runs), and the slopes, (points, columns, runs).
    """
    centre = np.einsum("pr,prc->pc", weights, offsets)
    centred = offsets - centre[:, None]
    weighted = (centred * weights[..., None]).swapaxes(1, 2)
    spread = weighted @ centred
    stiffness = STIFFNESS * np.trace(spread, axis1=1, axis2=2) + 1e-12
    slopes = np.linalg.solve(spread + stiffness[:, None, None] * np.eye(offsets.shape[2]), weighted)
    return weights - np.einsum("pc,pcr->pr", centre, slopes), slopes


def from_the_others(places: Array, rows: Array, count: int) -> tuple[Array, Array]:
    """For these runs: their nearest, and what each adds to the height of a plane that leaves the run out."""
    distances, near = nearest(places, places[rows], count)
    weights = fading(distances) * (near != rows[:, None])
    return near, plane(places[near] - places[rows, None], weights / weights.sum(axis=1, keepdims=True))[0]


def residuals(places: Array, values: Array, groups: Array) -> Array:
    """Each run's values less what its neighbours in its group predict, scaled to the scatter of one run."""
    left = np.zeros_like(values)
    for group in np.unique(groups):
        if len(rows := np.flatnonzero(groups == group)) > 2:
            near, votes = from_the_others(places[rows], np.arange(len(rows)), CLOSE * (places.shape[1] + 1))
            predicted = sum(votes[:, [rank]] * values[rows[near[:, rank]]] for rank in range(near.shape[1]))
            left[rows] = (values[rows] - predicted) / np.sqrt(1 + (votes**2).sum(axis=1, keepdims=True))
    return left
