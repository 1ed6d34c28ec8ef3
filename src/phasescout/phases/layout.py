"""Where the runs lie: who is whose neighbour, in the knobs that matter."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from phasescout.base.arrays import Array

if TYPE_CHECKING:
    from phasescout.phases.kernels.neighbours import Neighbours

RESOLUTION = 0.025
"""Of a knob's range. The middle half of a step is no wider, though a finite run or size rounds every one."""
MANY_KNOBS = 4
"""With more, a run's nearest neighbours often lie in another phase."""
NOTCH = 0.15
"""In telling whether runs form a region, the next whole number or another choice lies this far away."""


def is_notched(values: Array, runs: int) -> bool:
    """Whether a knob with these distinct values is one of whole numbers or choices."""
    return 2 <= len(values) <= min(1 / RESOLUTION, runs / 3) and bool(np.diff(values).min() < RESOLUTION)


def squared_distances(first: Array, second: Array) -> Array:
    distances = first @ (-2 * second.T)
    distances += (first**2).sum(axis=1)[:, None]
    distances += (second**2).sum(axis=1)
    return np.maximum(distances, 0, out=distances)


def nearest_rows(queries: Array, references: Array) -> Array:
    chunks = np.array_split(queries, len(queries) * len(references) // 2_000_000 + 1)
    return np.concatenate([squared_distances(chunk, references).argmin(axis=1) for chunk in chunks])


def evenly_spread(points: Array, count: int) -> Array:
    """Rows, each as far as can be from those before it."""
    rows, gaps = np.empty(count, int), np.full(len(points), np.inf)
    columns = np.ascontiguousarray(points.T)
    for place in range(count):
        rows[place] = row = gaps.argmax()
        np.minimum(gaps, ((columns - columns[:, row, None]) ** 2).sum(axis=0), out=gaps)
        gaps[row] = -1
    return rows


@dataclass(frozen=True)
class Layout:
    places: Array
    volumes: Array
    """The share of the space that each run stands for: small where a search has piled them up."""
    distances: Array
    order: Array
    """For each run, itself and then the others, nearest first."""
    edges: Array
    """For each run, the distance to the nearest that was left out by `among`."""

    @classmethod
    def of(cls, places: Array) -> "Layout":
        distances = np.sqrt(squared_distances(places, places)).astype(np.float32)
        distances[distances < 1e-6] = 0
        np.fill_diagonal(distances, -1)
        order = np.argsort(distances, axis=1).astype(np.int32)
        np.fill_diagonal(distances, 0)
        third = distances[np.arange(len(places)), order[:, min(3, len(places) - 1)]]
        volumes = 1 / np.count_nonzero(distances <= np.quantile(third, 0.95), axis=1)
        return cls(places, volumes / volumes.sum(), distances, order, np.full(len(places), np.inf))

    @cached_property
    def neighbours(self) -> "Neighbours":
        from phasescout.phases.kernels.neighbours import Neighbours  # numba takes a second to import

        is_sparse = np.count_nonzero(np.ptp(self.places, axis=0) > 0.5) > MANY_KNOBS
        kin, notches = self.order, [np.unique(knob, return_inverse=True) for knob in self.places.T]
        if coarse := [notch for values, notch in notches if is_notched(values, len(notch))]:
            steps = NOTCH * np.column_stack(coarse)
            apart = self.distances**2 + squared_distances(steps, steps) - np.eye(len(steps))
            kin = np.argsort(apart, axis=1).astype(np.int32)
        return Neighbours(self.order, kin, self.distances, self.volumes, bool(is_sparse))

    def across(self, labels: Array) -> Array:
        """For each run, the distance to the nearest with another label."""
        return np.where(labels[:, None] == labels, np.inf, self.distances).min(axis=1)

    def smaller_volume(self, side: Array) -> float:
        return float(min(self.volumes[side].sum(), self.volumes[~side].sum()))

    def inland(self, across: Array) -> Array:
        """Less the runs' spacing: the least that each can lie from the border itself."""
        return (across - np.median(self.distances[np.arange(len(across)), self.order[:, 4]])).clip(0)

    def among(self, rows: Array) -> "Layout":
        """`rows` rise."""
        renumbered = np.full(len(self.places), -1, np.int32)
        renumbered[rows] = np.arange(len(rows))
        order = renumbered[self.order[rows]]
        wide = self.distances[rows]
        edges = np.minimum(self.edges[rows], wide[:, renumbered < 0].min(axis=1, initial=np.inf))
        distances = np.ascontiguousarray(wide[:, rows])
        return Layout(
            self.places[rows],
            self.volumes[rows],
            distances,
            order[order >= 0].reshape(len(rows), len(rows)),
            edges,
        )
