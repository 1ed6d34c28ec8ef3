"""Values between the samples of (time, channel): each channel in the way that suits what it holds."""

from itertools import pairwise

import numpy as np

from phasescout.base.arrays import Array

CURVE_WINS = 0.47
"""A cubic predicts noise better than a line does in at most 0.41 of the samples, and motion in over half."""
OVERSHOOT = 0.3
"""How far a spline may leave the range of the six samples around it, as a share of that range."""
FEW_STATES = 16
PROBES = 512
"""How many samples are predicted from their neighbours, to judge how smooth a channel is."""
SAME_TIME = 1e-9
"""Of the usual step. A restarted solver's first sample may lie a rounding error after its last."""


def is_stepwise(values: Array) -> Array:
    """For each channel: whether it jumps among a few states, or counts up and down by ones and twos."""
    jumps = np.abs(np.diff(values.astype(np.result_type(values, float)), axis=0))
    grain = np.where(jumps > 0, jumps, np.inf).min(axis=0)
    grains = jumps / grain
    counts = np.all(np.abs(grains - np.rint(grains)) < 1e-3, axis=0) & (np.median(grains, axis=0) < 2.5)
    in_order = np.sort(values, axis=0)
    states = 1 + np.count_nonzero(in_order[1:] != in_order[:-1], axis=0)
    return (counts & (len(values) > 3)) | (states <= min(FEW_STATES, len(values) // 4))


def prediction_misses(times: Array, values: Array, reach: int) -> Array:
    """(probe, channel): how far a polynomial through the `reach` samples on either side misses a sample."""
    rows = np.unique(np.linspace(3, len(times) - 4, PROBES).astype(int))
    around = rows[:, None] + np.delete(np.arange(-reach, reach + 1), reach)
    offsets = times[around] - times[rows, None]
    with np.errstate(all="ignore"):
        factors = offsets[:, None, :] / (offsets[:, None, :] - offsets[:, :, None])
        weights = np.where(np.eye(2 * reach, dtype=bool), 1.0, factors).prod(axis=2)
        misses = np.abs(np.einsum("rn,rnc->rc", weights, values[around]) - values[rows])
    return np.where(np.isnan(misses), np.inf, misses)


def is_smooth(times: Array, values: Array) -> Array:
    """For each channel: whether a curve predicts it better than a line. For noise it does worse."""
    if len(times) < 10:
        return np.zeros(values.shape[1], bool)
    cubic, line = prediction_misses(times, values, 2), prediction_misses(times, values, 1)
    return np.asarray(np.mean(cubic <= line, axis=0) > CURVE_WINS)


def held(times: Array, values: Array, grid: Array) -> Array:
    """The last value at or before each time of the grid."""
    return values[np.maximum(np.searchsorted(times, grid, side="right") - 1, 0)]


def joined(times: Array, values: Array, grid: Array) -> Array:
    """Straight lines between the samples."""
    before = np.clip(np.searchsorted(times, grid, side="right") - 1, 0, len(times) - 2)
    lengths = times[before + 1] - times[before]
    share = np.divide(grid - times[before], lengths, out=np.ones(len(grid)), where=lengths > 0)
    return values[before] + share[:, None] * (values[before + 1] - values[before])


def curved(times: Array, values: Array, grid: Array) -> Array:
    """Splines through real values. Two values at one time are a jump, which no spline crosses."""
    from scipy.interpolate import make_interp_spline
    from scipy.ndimage import maximum_filter1d, minimum_filter1d

    steps = np.diff(times)
    starts = [0, *(1 + np.flatnonzero(steps <= SAME_TIME * np.median(steps))), len(times)]
    result = joined(times, values, grid)
    # A quintic is the better where the samples resolve the motion, and rings where they do not.
    quintic, cubic = (
        np.quantile(prediction_misses(times, values, n), 0.95, 0, method="lower") for n in (3, 2)
    )
    highest = 5 if np.all(quintic <= 0.7 * cubic) else 3
    for start, stop in pairwise(starts):
        if stop - start > 2:
            inside = slice(*np.searchsorted(grid, [times[start], times[stop - 1]]))
            degree = highest if stop - start > highest else min(3, stop - start - 1)
            # From the first value, so that a constant stays exactly constant.
            spline = make_interp_spline(times[start:stop], values[start:stop] - values[start], degree)
            result[inside] = spline(grid[inside]) + values[start]
    low, high = (limit(values, 6, axis=0, origin=-1) for limit in (minimum_filter1d, maximum_filter1d))
    margin = OVERSHOOT * (high - low)
    return np.clip(result, held(times, low - margin, grid), held(times, high + margin, grid))
