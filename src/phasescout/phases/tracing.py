"""Points on the predicted boundaries, spread evenly along them, each with its error."""

from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.layout import squared_distances
from phasescout.phases.predict import Predictor, Reading
from phasescout.phases.screening import MOST_KNOBS
from phasescout.phases.surface import Surface
from phasescout.phases.walls import spread_rows
from phasescout.space.space import Space

HALVINGS = 6
SEEDS = 12
"""So many runs of each phase join the probes, which a small phase may slip between."""
STEP = 0.01
"""Of a knob's range, for the slope of a wall."""
LARGEST_ERROR = 0.5
"""Then the boundary may lie anywhere."""
TINY = 1e-100


@dataclass(frozen=True)
class Trace:
    points: Array
    pairs: Array
    """(points, 2): the labels that meet there, the lower first."""
    errors: Array
    """One standard error of the boundary's place, across it, in ranges of a knob."""
    widths: Array
    """(points, knobs): a step across the boundary, of one standard deviation of where chance puts it."""
    gaps: Array
    """Between two whole numbers, the distance to the other phase, which no run can lessen; elsewhere 0."""
    shares: Array
    """(points, 2): about the part of the space that each of the two labels has."""

    def of(self, rows: Array) -> "Trace":
        return Trace(**{name: values[rows] for name, values in vars(self).items()})

    def thinned(self, gap: float) -> "Trace":
        """With no two points closer than `gap`, in the order of the knob along which they spread most."""
        is_close = squared_distances(self.points, self.points) < gap**2
        rows = np.argsort(self.points[:, self.points.std(axis=0).argmax()])
        is_kept = np.zeros(len(rows), bool)
        for row in rows:
            is_kept[row] = not (is_close[row] & is_kept).any()
        return self.of(rows[is_kept[rows]])


def trace(predictor: Predictor, space: Space, probes: Array, count: int) -> Trace:
    """At most about `count` points, each between two of the even `probes` that differ in their label."""
    ends, labels, sizes = _facing(predictor, space, probes, count)
    for _ in range(HALVINGS):
        middles = ends.mean(axis=0)
        found = predictor.predict(space.snap(middles))
        replaced = (found != labels[0]).astype(int), np.arange(len(found))
        ends[replaced], labels[replaced] = middles, found

    def read(reading: Reading, points: Array) -> Array:
        """`points` are (..., pairs, knobs)."""
        first, second = (np.broadcast_to(side, points.shape[:-1]).ravel() for side in labels)
        columns = predictor.columns(points.reshape(-1, space.dimensions))
        return predictor.read(reading, columns, first, second).reshape(points.shape[:-1])

    near, far = ends = space.snap(ends)
    above, below = np.abs(read(Surface.height, ends))
    points = space.snap(near + (above / (above + below + TINY))[:, None] * (far - near))
    slopes = np.zeros(points.shape)
    knobs = [knob for knob in np.argsort(-predictor.knobs)[:MOST_KNOBS] if not predictor.choices[knob]]
    steps = STEP * np.eye(space.dimensions)[knobs, None]
    rises = read(Surface.height, points + steps) - read(Surface.height, points - steps)
    slopes[:, knobs] = rises.T / (2 * STEP)
    # No run can lie between two whole numbers or two choices. There, the point is the last before the wall.
    notches = np.linalg.norm((far - near) * (space.cells > 0), axis=1)
    steepness = np.maximum(np.linalg.norm(slopes, axis=1), (notches > 0) * (above + below) / (notches + TINY))
    doubt = np.sqrt(np.abs(read(Surface.variance, points))) * np.exp(-(read(Surface.margin, points) ** 2) / 4)
    blur = np.sqrt(np.abs(read(lambda surface, at: np.full(len(at), surface.scales.blur), points)))
    errors = np.minimum(doubt / (steepness + TINY), LARGEST_ERROR)
    widths = slopes * (blur / (steepness**2 + TINY))[:, None]
    # The other phase lies one whole number away, unless the continuous knobs lead to it sooner.
    to_the_next = np.linalg.norm(
        (near != far) * (space.cells > predictor.choices) / space.cells.clip(1), axis=1
    )
    gaps = np.minimum(
        to_the_next, (above + below) / (np.linalg.norm(slopes[:, space.cells == 0], axis=1) + TINY)
    )
    pairs = np.sort(labels.T, axis=1)
    return Trace(points, pairs, errors, widths, gaps, (sizes[pairs] + 1) / len(probes)).of(
        space.allowed(points)
    )


def _facing(predictor: Predictor, space: Space, probes: Array, count: int) -> tuple[Array, Array, Array]:
    """The (2, pairs, knobs) points and (2, pairs) labels of the closest probes that differ.

    Last comes the number of probes that have each label.
    """
    members = [predictor.points[predictor.labels == label] for label in np.unique(predictor.labels)]
    seeds = [runs[spread_rows(runs * predictor.knobs, SEEDS)] for runs in members]
    points = space.snap(np.concatenate([probes, *seeds]))
    labels, places = predictor.predict(points), predictor.columns(points) * predictor.lengths
    partners, gaps = np.zeros(len(points), int), np.full(len(points), np.inf)
    for label in np.unique(labels):
        own, others = np.flatnonzero(labels == label), np.flatnonzero(labels[: len(probes)] != label)
        if len(others):
            distances = squared_distances(places[own], places[others])
            partners[own], gaps[own] = others[distances.argmin(axis=1)], distances.min(axis=1)
    sizes = np.bincount(labels[: len(probes)], minlength=predictor.label_count)
    rows = np.union1d(np.argsort(gaps[: len(probes)])[:count], np.flatnonzero(sizes[labels] < SEEDS))
    rows = rows[np.isfinite(gaps[rows])]
    pairs = np.unique(np.sort([rows, partners[rows]], axis=0), axis=1)
    return points[pairs], labels[pairs], sizes
