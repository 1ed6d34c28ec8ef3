"""Divide a regime where an order parameter jumps, or leaves a value at which it was pinned."""

import numpy as np

from phasescout.base.arrays import Array

LEAST_RUNS = 4
LEAST_JUMP = 0.15
"""In the units of `FeatureMap.coordinates`."""
LEAST_VOLUME = 0.04
"""Each side of a valley must fill this share of the parameter space. Without it, a search that returns to
a chance cluster of runs would dig valleys around it."""
VALLEY = 0.12
"""A valley divides if it holds less than this share of the weight in the peak on either side."""
BINS = 24
PINS = (1e-4, 1e-3, 1e-2)


def squared_distances(first: Array, second: Array) -> Array:
    distances = first @ (-2 * second.T)
    distances += (first**2).sum(axis=1)[:, None]
    distances += (second**2).sum(axis=1)
    return np.maximum(distances, 0, out=distances)


def volume_weights(points: Array) -> Array:
    """Roughly the share of the space that each run stands for: small where a search has piled them up."""
    points = points.astype(np.float32)
    distances = squared_distances(points, points)
    third = min(3, len(points) - 1)
    spacing = np.quantile(np.partition(distances[:: len(points) // 128 + 1], third, axis=1)[:, third], 0.95)
    weights = 1 / np.count_nonzero(distances <= spacing + 1e-6, axis=1)
    return weights / weights.sum()


def at_valley(values: Array, weights: Array) -> Array | None:
    """The runs above the deepest valley of the values' distribution, if it is deep and not just chance."""
    low, width = values.min(), max(np.ptp(values) / BINS, LEAST_JUMP / 8)
    bins = np.minimum((values - low) / width, BINS - 1).astype(int)
    window = np.ones(4)
    mass, runs = (np.convolve(np.bincount(bins, each), window) for each in (weights, None))

    def lower_peak(heights: Array) -> Array:
        return np.minimum(np.maximum.accumulate(heights), np.maximum.accumulate(heights[::-1])[::-1])

    depth = mass / lower_peak(mass)
    # A wide stretch without any run is evidence in itself; otherwise the peaks must be well filled.
    empty = np.convolve(runs == 0, np.ones(9), "same") == 9
    convincing = (lower_peak(runs) >= 14) | (empty & (lower_peak(runs) >= LEAST_RUNS))
    below = np.cumsum(mass) / len(window)
    depth[~convincing | (np.minimum(below, below[-1] - below) < LEAST_VOLUME)] = 1.0
    if depth.min() > VALLEY:
        return None
    deepest = np.flatnonzero(depth == depth.min())
    return bins > deepest[len(deepest) // 2] - 2


def at_pin(values: Array, weights: Array) -> Array | None:
    """The runs that share one value, as the extinct share zero, if the others spread well away from it."""
    order = np.argsort(values)
    ordered, total = values[order], np.concatenate([[0.0], np.cumsum(weights[order])])
    for tolerance in np.ptp(values) * np.array(PINS):
        ends = np.searchsorted(ordered, ordered + 2 * tolerance, side="right")
        start = (total[ends] - total[:-1]).argmax()
        away = np.abs(values - ordered[(start + ends[start]) // 2])
        pinned, fringe = away <= 2 * tolerance, (away > 2 * tolerance) & (away <= 10 * tolerance)
        sharp = weights[fringe].sum() < 0.15 * weights[pinned].sum()
        # A smooth tail, as of an exponential, also crowds one value, but fills every decade on the way.
        sharp &= weights[~pinned & (away < 0.1 * np.ptp(values))].sum() < 0.3 * weights[~pinned].sum()
        # Chance alone puts a few of many evenly spread values this close together.
        many = pinned.sum() >= LEAST_RUNS + 1 + 50 * tolerance * len(values) / np.ptp(values)
        # A blurred pin needs enough other runs for the lack of a tail to mean something.
        many &= (~pinned).sum() >= 4 * LEAST_RUNS or tolerance < 2e-4 * np.ptp(values)
        if sharp and many and weights[away > LEAST_JUMP].sum() >= LEAST_VOLUME:
            # Where nothing follows the fringe, it is the pin's own noise.
            isolated = not ((away > 10 * tolerance) & (away < 0.2 * np.ptp(values))).any()
            return ~(pinned | fringe) if isolated else ~pinned
    return None


def is_a_region(side: Array, points: Array) -> bool:
    """Whether the parameters decide the side. If chance or the initial state does, there is one phase."""
    minority = side if side.mean() < 0.5 else ~side
    if minority.sum() < LEAST_RUNS:
        return False
    distances = squared_distances(points[minority], points)
    distances[np.arange(len(distances)), np.flatnonzero(minority)] = np.inf
    nearest = np.argpartition(distances, 2, axis=1)[:, :3]
    return bool(minority[nearest].mean() > 0.5 + 0.5 * minority.mean())


def is_a_notch(side: Array, values: Array, points: Array) -> bool:
    """Whether the gap is one of several even steps that an integer knob makes in a smooth trend."""
    for knob in points.T:
        notches, notch = np.unique(knob, return_inverse=True)
        if 3 <= len(notches) <= len(knob) // 3:
            runs = np.bincount(notch)
            steps = np.abs(np.diff(np.bincount(notch, values) / runs))
            share = np.bincount(notch, side) / runs
            if np.isin(share, (0, 1)).all() and np.sort(steps)[-2] > 0.4 * steps.max():
                return True
    return False


def is_a_mirror(side: Array, values: Array, points: Array, centre: float | None) -> bool:
    """Whether the sides are twins of a broken symmetry: x and −x about the level of the other regimes."""
    if centre is None:
        return False
    distances = squared_distances(points[side], points[~side])
    closest = np.argsort(distances.min(axis=1))[:8]
    one, other = values[side][closest], values[~side][distances[closest].argmin(axis=1)]
    return bool(np.median(np.abs((one + other) / 2 - centre) / np.abs(one - other)) < 0.06)


def divide(values: Array, points: Array, weights: Array, centres: Array | None) -> Array | None:
    """One side of a real division of these runs by any column of `values`, or None."""
    if len(values) < 3 * LEAST_RUNS or weights.sum() < 2 * LEAST_VOLUME:
        return None
    ranges = np.ptp(values, axis=0)
    wide = [column for column in np.argsort(-ranges, kind="stable")[:16] if ranges[column] > LEAST_JUMP]
    for test in (at_valley, at_pin):
        for column in wide:
            side = test(values[:, column], weights)
            if side is None or not is_a_region(side, points) or is_a_notch(side, values[:, column], points):
                continue
            if not is_a_mirror(side, values[:, column], points, None if centres is None else centres[column]):
                return side
    return None
