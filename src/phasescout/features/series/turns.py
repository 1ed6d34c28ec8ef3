"""Count the turns and the spikes in one period of a channel, which has mean 0 and variance 1."""

import numpy as np

from phasescout.arrays import Array
from phasescout.features.series.noise import middle
from phasescout.features.series.recurrence import RESOLUTION, find_returns, mismatch_by_lag


def rises(channel: Array, level: float, margin: float) -> Array:
    """The times at which the channel climbs from below `level - margin` to above `level + margin`."""
    decided = np.flatnonzero(np.abs(channel - level) > margin)
    high = channel[decided] > level
    return decided[1:][high[1:] & ~high[:-1]]


def count_in_period(times: Array, period: float) -> int:
    return int(np.sum(times < times[0] + period - np.diff(times).min() / 2))


def own_turns(channel: Array, products: Array, period: float, tolerance: float) -> int:
    """Turns in the channel's own period, if they are evenly spaced; else 0."""
    times = rises(channel, 0.0, 0.25)
    intervals = np.diff(times)
    if not len(intervals) or intervals.max() > 1.9 * intervals.min() + 1:
        return 0
    turns = count_in_period(times, period)
    if turns % 2:
        return turns
    # A channel that is even under a symmetry of the orbit repeats twice as often as the orbit.
    returns = find_returns(mismatch_by_lag(channel[None], products[None]))
    halfway = returns.depths[np.abs(returns.lags - period / 2) < 1]
    twice = len(halfway) and halfway.min() < returns.depths.min() + RESOLUTION + tolerance
    return turns // 2 if twice else turns


def pauses(channel: Array, lag: int, noise: float) -> bool:
    """Whether the channel all but stands still for half the time, judged over `lag` samples."""
    speed = (channel[lag:] - channel[:-lag]) ** 2
    return bool(middle(speed) < 0.02 * speed.mean() + 1.5 * noise)


def spikes_per_burst(channel: Array, period: float, noise: float) -> int:
    """The spikes in a period, if they come in a quick volley followed by a pause; else 0."""
    span = np.ptp(channel)
    height = (channel - channel.min()) / span
    times = rises(height if height.mean() < 0.5 else 1 - height, 0.6, max(0.08, 4 * np.sqrt(noise) / span))
    intervals = np.diff(times)
    if len(intervals) < 2 or 2.5 * intervals.min() > intervals.max():
        return 0
    spikes = count_in_period(times, period)
    return spikes if spikes > 1 and pauses(channel, max(1, intervals.min() // 3), noise) else 0
