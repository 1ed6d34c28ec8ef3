"""The ways of looking at a feature in which a boundary is a step.

A jump is a step in the feature itself. An order parameter that leaves a level at which it was held is a step
in the logarithm of its distance from that level, where a smooth decay is only a slope.
"""

from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.splits import Runs

LEVELS = 2
PILE = 0.04
"""A level is where this share of the runs lie closest together."""
FLOOR = 3.0
"""In units of the noise at a level. Nearer than this, a run sits on it."""
FINEST = 1e-4
"""Of a feature's span. No floor is lower, for what is left of a transient is about this large."""
LEAST_CHANGE = 0.02
"""Of a feature's span over the study. A smaller step is put down to numerics."""
LEAST_JUMP = 0.04
LEAST_DEPARTURE = 1.5
"""In the logarithm. Nearer to the floor, the floor itself bends any slope into a step."""
STRAYS, CLEAR = 0.15, 8.0
"""At most this share of a side strays from its level, and the next run then lies this many times as far."""
EVEN_THRESHOLDS, GAP_THRESHOLDS = 6, 4


@dataclass(frozen=True)
class Views:
    """Arrays with a row for each view."""

    weights: Array
    """(views, features)."""
    level: Array
    """NaN for the feature as it is."""
    floor: Array
    values: Array
    """(views, runs)."""
    noise: Array
    least_rise: Array

    def plain_values(self, row: int) -> Array:
        """The feature behind a view, or its distance from the level."""
        return self.values[row] if np.isnan(self.level[row]) else np.exp(self.values[row])

    def plain(self) -> "Views":
        """Only the features as they are."""
        return Views(*(array[np.isnan(self.level)] for array in vars(self).values()))


def _pile(values: Array, free: Array, count: int) -> tuple[Array, Array]:
    """For each feature, the `count` free runs that lie closest together, and whether it has so many."""
    ranked = np.argsort(np.where(free, values, np.inf), axis=1, kind="stable")
    ordered = np.take_along_axis(np.where(free, values, np.nan), ranked, axis=1)
    widths = np.nan_to_num(ordered[:, count - 1 :] - ordered[:, : values.shape[1] - count + 1], nan=np.inf)
    first = widths.argmin(axis=1)
    return np.take_along_axis(ranked, first[:, None] + np.arange(count), axis=1), widths.min(axis=1) < 1e300


def single_features(runs: Runs) -> Array:
    """The weights that pick out each feature that varies among these runs."""
    varies = np.ptp(runs.values, axis=0) > np.maximum(3 * runs.noise.min(axis=0), LEAST_CHANGE)
    return np.eye(len(varies))[varies & (runs.trust > 0)]


def views_of(weights: Array, runs: Runs) -> Views:
    """Of the sums of the features with each row of weights."""
    values, noise = weights @ runs.values.T, np.sqrt(weights**2 @ runs.noise.T**2)
    nothing = np.full(len(weights), np.nan)
    parts = [
        (
            weights,
            nothing,
            nothing,
            values,
            noise,
            LEAST_JUMP * np.where(np.count_nonzero(weights, axis=1) > 1, 3, 1),
        )
    ]
    steps = np.abs(values - values[:, runs.layout.order[:, 1]])
    free, count = noise < 0.25, min(max(5, int(PILE * values.shape[1])), values.shape[1])
    for _ in range(LEVELS):
        pile, exists = _pile(values, free, count)
        level, own = (np.median(np.take_along_axis(each, pile, 1), 1) for each in (values, noise))
        # Many of a pile's neighbours may lie across a border. For normal noise this is its size all the same.
        step = 1.6 * np.quantile(np.take_along_axis(steps, pile, 1), 1 / 3, axis=1)
        floor = np.maximum(FLOOR * np.maximum(step, own), FINEST)
        away = np.hypot(values - level[:, None], floor[:, None])
        useful = exists & (away.max(axis=1) > np.maximum(3 * floor, LEAST_CHANGE))
        least_rise = np.maximum(np.log(LEAST_CHANGE / floor), LEAST_DEPARTURE)
        parts.append(
            tuple(each[useful] for each in (weights, level, floor, np.log(away), noise / away, least_rise))
        )
        free = free & (away > np.maximum(3 * floor, 0.05)[:, None])
    return Views(*(np.concatenate(each) for each in zip(*parts, strict=True)))


def thresholds_of(views: Array) -> Array:
    """(views, thresholds): in the widest gaps between the runs' values, and evenly over their range."""
    ordered = np.sort(views, axis=1)[:, 2:-2]
    even = np.linspace(ordered[:, 0], ordered[:, -1], EVEN_THRESHOLDS + 2, axis=1)[:, 1:-1]
    # Over three runs, so that one or two strays do not fill a gap.
    reach = min(3, ordered.shape[1] - 1)
    gaps, widest = ordered[:, reach:] - ordered[:, :-reach], []
    rows, places = np.arange(len(views)), np.arange(gaps.shape[1])
    for _ in range(GAP_THRESHOLDS):
        at = gaps.argmax(axis=1)
        widest.append((ordered[rows, at] + ordered[rows, at + reach]) / 2)
        gaps[np.abs(places - at[:, None]) < reach] = -1
    thresholds = np.column_stack([*widest, even])
    # Of those that draw the same border, only the first is kept.
    below = (ordered[:, None] <= thresholds[..., None]).sum(axis=2)
    is_repeat = np.tril(below[:, :, None] == below[:, None], -1).any(axis=2)
    return np.where(is_repeat, np.nan, thresholds)


def in_the_gap(distances: Array, threshold: float) -> float:
    """Raise a threshold on the distance from a level into a clear gap, if only a few strays lie between."""
    above = np.sort(distances[distances > threshold])
    strays = above[: 2 + int(STRAYS * min(len(above), len(distances) - len(above)))]
    (clear,) = np.nonzero(strays[1:] > CLEAR * strays[:-1])
    return float(strays[clear[0] : clear[0] + 2].mean()) if len(clear) else threshold
