"""The times at which one channel shoots up, and the pattern of the intervals between them."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.measurement import TINY, UNKNOWN, Measurement, Measurements

HEIGHTS = (0.45, 0.7)
"""Of the channel's range. Spikes are counted at both, and what the two counts disagree on is noise."""
MARGIN = 0.1
"""A spike climbs from this far below the height to as far above it."""
LONGEST_PATTERN = 32
SAME_INTERVAL = 0.03
"""Of the mean interval: about what a fixed step of integration leaves."""
PAUSE = 2.5
"""Spikes come in bursts if the longest interval is this many times the shortest."""
NAMES = ("variation of intervals", "spikes in a burst")


def interval_changes(intervals: Array) -> Array:
    """How far an interval lies from the next, the one after, and so on: 0 if the period divides the lag."""
    lags = range(1, min(len(intervals) // 2, LONGEST_PATTERN) + 1)
    return np.array([np.abs(intervals[lag:] - intervals[:-lag]).mean() for lag in lags]) / (
        intervals.mean() + TINY
    )


def burst_size(intervals: Array) -> float:
    """The spikes between two pauses; 1 if there are no bursts."""
    # Quantiles. `np.quantile` takes twenty times as long on so few numbers.
    last = len(intervals) - 1
    shortest, longest = np.interp([0.1 * last, 0.97 * last], np.arange(last + 1), np.sort(intervals))
    pauses = np.flatnonzero(intervals > np.sqrt(shortest * longest))
    if longest < PAUSE * shortest or len(pauses) < 2:
        return 1.0
    return float(pauses[-1] - pauses[0]) / (len(pauses) - 1)


def _pattern(heights: Array, level: float) -> tuple[float, float]:
    decided = np.flatnonzero(np.abs(heights - level) > MARGIN)
    high = heights[decided] > level
    intervals = np.diff(decided[1:][high[1:] & ~high[:-1]])
    if len(intervals) < 3:
        return np.nan, np.nan
    # Times are whole samples, which alone makes intervals vary by up to half a sample.
    return np.sqrt(max(intervals.var() - 0.25, 0.0)) / intervals.mean(), burst_size(intervals)


def measure_spikes(motion: Array) -> Measurements:
    heights = (motion - motion.min()) / (np.ptp(motion) + TINY)
    skew = heights.mean()
    heights = heights if skew < 0.5 else 1 - heights
    (variation, burst), (other_variation, other_burst) = (_pattern(heights, level) for level in HEIGHTS)
    if np.isnan(variation + other_variation):
        return dict.fromkeys(NAMES, UNKNOWN)
    # A channel that is high as long as it is low has swings and no spikes.
    spikiness = 1 - 2 * min(skew, 1 - skew)
    blur = 0.01 + max(0.5 - spikiness, 0.0)
    return {
        NAMES[0]: Measurement(variation, abs(variation - other_variation)).blurred(blur + variation / 10),
        NAMES[1]: Measurement(burst, abs(burst - other_burst)).blurred(blur + abs(burst - round(burst))),
    }
