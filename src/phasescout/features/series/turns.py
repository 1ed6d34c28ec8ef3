"""Count the turns and the spikes in one period of a channel, which has mean 0 and variance 1."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.series.noise import middle
from phasescout.features.series.recurrence import RESOLUTION, find_returns, mismatch_by_lag


def rises(channel: Array, level: float, margin: float) -> Array:
    """The times at which the channel climbs from below `level - margin` to above `level + margin`."""
    decided = np.flatnonzero(np.abs(channel - level) > margin)
    high = channel[decided] > level
    return decided[1:][high[1:] & ~high[:-1]]


def count_in_period(times: Array, period: float) -> int:
    return int(np.sum(times < times[0] + period - np.diff(times).min() / 2))


def crests(channel: Array, lag: int) -> Array:
    """The times just after each clear maximum, judged by the slope over `lag` samples."""
    fall = channel[:-lag] - channel[lag:]
    return rises(fall, 0.0, 0.35 * fall.std())


def turns_by_crests(signal: Array, products: Array, period: float, lag: int, tolerance: float) -> int:
    """Turns per period of a (channel, time) signal, by the channel with the most evenly spaced maxima; or 0.

    Extra maxima in a few channels are only harmonics, so most channels must show more than one.
    """
    times = [crests(channel, lag) for channel in signal]
    if min(map(len, times)) < 2:
        return 0
    counts = np.array([count_in_period(each, period) for each in times])
    if np.mean(counts > 1) <= 0.5:
        return 0
    fewest = int(counts.min())
    counts *= [np.diff(each).max() - 1 <= 1.9 * np.diff(each).min() for each in times]
    best = counts.argmax()
    if counts[best] < 2:
        return fewest if fewest > 4 else 0
    # A channel that is even under a symmetry of the orbit repeats twice as often as the orbit.
    returns = find_returns(mismatch_by_lag(signal[[best]], products[[best]]))
    halfway = returns.depths[np.abs(returns.lags - period / 2) < 1]
    twice = len(halfway) and halfway.min() < returns.depths.min() + RESOLUTION + tolerance
    return int(counts[best]) // (2 if twice else 1)


def pauses(channel: Array, lag: int, noise: float) -> bool:
    """Whether the channel all but stands still for half the time, judged over `lag` samples."""
    speed = (channel[lag:] - channel[:-lag]) ** 2
    return bool(middle(speed) < 0.02 * speed.mean() + 1.5 * noise)


def spikes_per_burst(channel: Array, period: float, slow: float, noise: float) -> int:
    """The spikes in a period, if they come in a quick volley followed by a pause; else 0.

    The volley must be quicker than the `slow` main oscillation, or its spikes are only the larger turns.
    """
    span = np.ptp(channel)
    height = (channel - channel.min()) / span
    times = rises(height if height.mean() < 0.5 else 1 - height, 0.6, max(0.08, 4 * np.sqrt(noise) / span))
    intervals = np.diff(times)
    if len(intervals) < 2 or 2 * intervals.min() > min(intervals.max(), slow):
        return 0
    spikes = count_in_period(times, period)
    return spikes if spikes > 1 and pauses(channel, max(1, intervals.min() // 3), noise) else 0
