"""What each channel of a series does by itself: its level, its size and the shape of its motion."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.measurement import (
    RESOLUTION,
    TINY,
    UNKNOWN,
    Measurement,
    Measurements,
    average,
    root_average,
)
from phasescout.features.random_filters import filter_responses
from phasescout.features.series.spectrum import power_of, window

STILL = 0.003
"""Motion of this share of a channel's size may be no more than a solver's error at default tolerances."""
ROUNDING = 1e-7
"""Of single precision."""


@dataclass(frozen=True)
class Channels:
    """Arrays with a row for each channel, in units of the channel's largest value."""

    run: Array
    """The whole run."""
    units: Array
    late: Array
    level: Array
    drift: Array
    """For each sample."""
    motion: Array
    """The later half, without its level and drift."""

    @classmethod
    def of(cls, values: Array) -> "Channels":
        run = np.array(values.T, dtype=float, order="C")
        units = np.abs(run).max(axis=1) + TINY
        run /= units[:, None]
        late = run[:, run.shape[1] // 2 :]
        # Smooth weights keep an unfinished turn from biasing the level and the drift.
        weights, time = window(late.shape[1]), np.arange(late.shape[1]) - (late.shape[1] - 1) / 2
        level = late @ weights / weights.sum()
        motion = late - level[:, None]
        drift = motion @ (weights * time) / (weights @ time**2 + TINY)
        motion -= drift[:, None] * time
        motion[np.ptp(motion, axis=1) < 1e-13] = 0  # rounding alone, whose squares could underflow
        return cls(run, units, late, level, drift, motion)

    @cached_property
    def spans(self) -> Array:
        return np.ptp(self.run, axis=1)

    @cached_property
    def amplitudes(self) -> Array:
        return self.motion.std(axis=1)

    @cached_property
    def liveliness(self) -> Array:
        """From 0 for a channel that only jitters to 1 for one that moves."""
        ranges = self.spans - np.abs(self.drift) * self.run.shape[1]
        return self.amplitudes**2 / (self.amplitudes**2 + (STILL * np.maximum(ranges, 0.1)) ** 2)

    @cached_property
    def together(self) -> Array:
        """The motion of all, each weighted by its liveliness, with a total variance of 1."""
        weights = self.liveliness / (self.liveliness.sum() + TINY)
        return self.motion * (np.sqrt(weights) / (self.amplitudes + TINY))[:, None]


def in_units(channels: Channels) -> list[Measurements]:
    """For each channel, the features in its own unit."""
    length = channels.late.shape[1]
    power = power_of(channels.motion)
    # The power in lines: of noise, it falls as the run gets longer.
    lines = np.sqrt((power**2).sum(axis=1) / (power.sum(axis=1) + TINY) / power.shape[1])
    each = []
    for row, motion in enumerate(channels.motion):
        amplitude, level = root_average(motion**2, ROUNDING), average(motion, ROUNDING)
        travel = Measurement(channels.drift[row] * length, np.hypot(6 * level.noise, amplitude.value / 20))
        measured = {
            "mean": Measurement(channels.level[row], level.noise).blurred(abs(travel.value) / 4),
            "amplitude": amplitude,
            "steady amplitude": Measurement(lines[row], amplitude.noise).blurred(0.03 * lines[row]),
            "travel": travel,
        }
        each.append({name: value.times(channels.units[row]) for name, value in measured.items()})
    return each


def shapes(channels: Channels) -> list[Measurements]:
    """For each channel, the features that its size leaves alone."""
    each = []
    for run, motion, amplitude in zip(channels.run, channels.motion, channels.amplitudes + TINY, strict=True):
        standard = motion / amplitude
        squares, steps = standard * standard, np.concatenate([[0.0], standard[1:] - standard[:-1]])
        # A few samples can carry all the variance, and then the shape is theirs alone.
        chance = 2 * (squares @ squares) / len(motion) ** 2
        lean = (steps * np.abs(steps)) / (steps @ steps / len(steps) + TINY)
        each.append(
            {
                "relative amplitude": root_average(motion**2 / (run @ run / len(run) + TINY), STILL / 3),
                "skew": average(standard * np.abs(standard)).blurred(chance),
                "flatness": average(np.abs(standard)).blurred(chance / 4),
                "steepening": average(lean).blurred(chance),
                **filter_responses(standard[None], chance),
            }
        )
    return each


def persistence(channels: Channels) -> Measurement:
    """The motion in the last quarter over that in the one before: 0 if it dies out, above 1 if it grows."""
    if channels.late.shape[1] < 4:
        return UNKNOWN
    earlier, later = (part.var(axis=1) for part in np.array_split(channels.late, 2, axis=1))
    weights = channels.liveliness / (earlier + later + TINY)
    ratio = np.sqrt((weights @ later + TINY) / (weights @ earlier + TINY))
    return Measurement(float(min(ratio, 4.0)), 0.1)


def recovery(channels: Channels) -> Measurement:
    """The furthest that a positive channel climbs back from a low, as log(1 + decades): a species' return."""
    if (channels.run < 0).any():
        return UNKNOWN
    run = channels.run[:, channels.run.shape[1] // 50 :]
    lows = np.minimum.accumulate(np.where(run > 0, run, np.inf), axis=1)
    decades = np.log10((run / np.maximum(lows, TINY)).max(initial=1.0))
    return Measurement(float(np.log1p(decades)), 10 * RESOLUTION)
