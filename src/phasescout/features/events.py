"""The feature map for spikes and other events."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.measurement import TINY, UNKNOWN, Measurement, Measurements, average, evenly, named
from phasescout.features.ready import ReadyMap
from phasescout.features.series import rhythm
from phasescout.features.series.rhythm import measure_rhythm, root
from phasescout.features.series.spikes import SAME_INTERVAL, interval_changes
from phasescout.features.words.events import event_words
from phasescout.observations.observation import Observation

LAGS = (1, 2, 3, 4)
"""An interval equals the k-th next just when the pattern of intervals has a period that divides k."""
MOST_UNITS = 64
BINS = 1024
WINDOWS = {"a tenth of an interval": 0.1, "one interval": 1.0, "five intervals": 5.0}
GROUPS = ("1st", "2nd", "3rd", "4th")
GROUP_BINS = 64
CONTRASTS = tuple(f"difference in rate, {one} to {other} group of units" for one, other in pairwise(GROUPS))
INTERVALS = (
    "variation of intervals",
    *(f"change over {lag} intervals" for lag in LAGS),
    *("irregularity of intervals", "events in a pattern", "share of the longest pause"),
)


def interval_pattern(times: Array) -> Array:
    """`INTERVALS` of one unit's events."""
    intervals = np.diff(times)
    intervals = intervals / (intervals.mean() + TINY)
    changes = interval_changes(intervals)
    pattern = 1 + np.argmax(changes <= 1.5 * changes.min() + SAME_INTERVAL)
    short = changes[: len(LAGS)]
    return np.array([intervals.std(), *short, changes.min(), pattern, np.log(intervals.max())])


def intervals_of(trains: Sequence[Array]) -> Measurements:
    patterns = np.array([interval_pattern(train) for train in trains if len(train) > 2 * len(LAGS)])
    if not len(patterns):
        return dict.fromkeys(INTERVALS, UNKNOWN)
    chance = 1 / np.sqrt(sum(map(len, trains)))
    measured = {
        name: average(column, SAME_INTERVAL / 4).blurred(chance * column.mean())
        for name, column in zip(INTERVALS, patterns.T, strict=True)
    }
    vagueness = measured["irregularity of intervals"].value / SAME_INTERVAL / 10
    return measured | {
        "events in a pattern": average(patterns[:, -2]).blurred(vagueness * patterns[:, -2].mean())
    }


def in_windows(times: Array, units: Array, window: float) -> Measurements:
    """Of the units' counts in windows of so many mean intervals. `times` lie from 0 to 1."""
    measured = dict.fromkeys(("octaves of Fano factor", "synchrony", "locking of units"), UNKNOWN)
    active, units = np.unique(units, return_inverse=True)
    if len(times) < 4 * max(len(active), 2):
        return measured
    bins = int(np.clip(len(times) / len(active) / window, 4, BINS))
    cells = units * bins + np.minimum((times * bins).astype(int), bins - 1)
    counts = evenly(np.bincount(cells, minlength=len(active) * bins).reshape(-1, bins), MOST_UNITS)
    changes = counts - counts.mean(axis=1, keepdims=True)
    covariance, count = changes @ changes.T / bins, len(counts)
    own = np.diag(covariance)
    fano = np.log2(own.mean() / counts.mean() + 0.25 / counts.mean())
    measured["octaves of Fano factor"] = Measurement(fano, 0.05 + 2 / np.sqrt(bins * count))
    if count > 1:
        pairs = own.sum() ** 2 - own @ own + TINY
        shared = (covariance.sum() - own.sum()) / ((count - 1) * own.sum() + TINY)
        locked = ((covariance**2).sum() - own @ own) / pairs
        measured["synchrony"] = root(max(shared, 0.0), (abs(shared) + 1 / count) * np.sqrt(2 / bins))
        # Unrelated units reach one over the number of windows by chance.
        measured["locking of units"] = root(
            max(locked - 1 / bins, 0.0), 2 / bins / count + locked / np.sqrt(bins) / 2
        )
    return measured


def groups_of_units(times: Array, units: Array, count: int) -> Measurements:
    """Units are mostly listed population by population, or stage by stage. `times` lie from 0 to 1."""
    groups = min(count, len(GROUPS))
    rates = np.histogram2d(units, times, (groups, GROUP_BINS), ((-0.5, count - 0.5), (0, 1)))[0]
    sizes = np.histogram(np.arange(count), groups, (-0.5, count - 0.5))[0]
    rates *= (GROUP_BINS * count / sizes / max(len(times), 1))[:, None]
    measured = dict.fromkeys(CONTRASTS, UNKNOWN)
    for name, difference in zip(CONTRASTS, np.diff(rates, axis=0), strict=False):
        value, noise = average(difference, groups / max(len(times), 1))
        measured[name] = Measurement(abs(value), noise)
    return measured


class EventFeatures(ReadyMap):
    kind = "events"
    plainest = ("rate", "share of units that are silent", "variation of intervals", "events in a pattern")

    landmarks = ("events", "variation of", "irregularity of", "share of units", "synchrony", "locking")
    details = (*rhythm.DETAILS, "change over 3", "change over 4", "share of the longest", "time of")

    def measurements(self, observation: Observation) -> Measurements:
        times, units = observation.values.T
        count = observation.units or 1
        start, end = observation.span or (times.min(initial=0.0), times.max(initial=0.0))
        late = times >= (start + end) / 2
        length = (end - start) / 2 + TINY
        times, units = (times[late] - (start + end) / 2) / length, units[late].astype(int)
        counts = np.bincount(units, minlength=count)
        trains = [times[units == unit] for unit in evenly(np.flatnonzero(counts), MOST_UNITS)]
        activity = np.histogram(times, BINS, (0, 1))[0].astype(float)
        rate = average(activity * BINS / count, 0.0).blurred(1 / count)
        signal = (activity - activity.mean())[None] / (activity.std() + TINY)
        everything = len(observation.values)
        return {
            # A recording that ends with its last event cannot show the silence that followed.
            "events a unit": Measurement(
                everything / count, np.hypot(2 * rate.noise, everything / count / 200)
            ),
            "rate": rate.times(1 / length) if len(times) > 2 * count or observation.span else UNKNOWN,
            "time of the last event": Measurement(end, length / max(counts.max(), 1)),
            "share of units that are silent": Measurement(float(np.mean(counts == 0)), 0.5 / count),
            "scatter of rates": Measurement(counts.std() / (counts.mean() + 1), 0.5 / (counts.mean() + 1)),
            **groups_of_units(times, units, count),
            **intervals_of(trains),
            **{
                f"{name} within {words}": each
                for words, window in WINDOWS.items()
                for name, each in in_windows(times, units, window).items()
            },
            **named(measure_rhythm(signal * (len(times) > 8 and count > 1), length / BINS), "the joint rate"),
        }

    def say(self, run: Measurements) -> str:
        return event_words(run)

    def quoted(self, words: str, names: Sequence[str]) -> list[str]:
        return ["rate"] if "rate" in names and words != "silent" else []

    def blank(self, subjects: int) -> Array:
        return np.empty(0)
