"""What the words for a series need to know beyond its features. No boundary is sought in these."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.measurement import TINY, Measurements, for_words
from phasescout.features.series.channels import ROUNDING, STILL, Channels
from phasescout.features.series.recurrence import mismatch_by_lag
from phasescout.features.words.determinism import determinism

PARTS = 6
"""Of the later half. Noise seldom rises or falls through so many in a row."""
FEWEST_SAMPLES = 2 * PARTS
FAR = 3.0
"""In amplitudes. A channel that travels less is only swinging."""
NEAR_LAGS = 8
"""In samples. Any memory that noise has shows within these."""
TESTED_CHANNELS = 3
RETURN = 10.0
"""A rise by this factor is no approach to a level."""
RESOLVED = 4 * ROUNDING
"""Of a channel's largest value: a few units in the last place of single precision."""


def _is_returning(channels: Channels) -> bool:
    """A species that is multiplying has not come to rest, however rare it still is."""
    last = channels.late[:, channels.late.shape[1] // 2 :]
    rising = last[(last[:, 0] > 0) & (last[:, -1] > RETURN * last[:, 0])]
    return bool((np.diff(rising) > 0).all(axis=1).any())


def _through_the_parts(channels: Channels, spans: Array, moving: Array) -> tuple[float, float, float]:
    """The least growth and the least decay from part to part, and the slowest drift over the fastest."""
    length = channels.late.shape[1]
    if length < FEWEST_SAMPLES:
        return 1.0, 1.0, 0.0
    parts = channels.late[:, length % PARTS :].reshape(len(spans), PARTS, -1)
    ranges, steps = np.ptp(parts, axis=2), np.diff(parts.mean(axis=2), axis=1)
    factors = np.minimum(ranges[:, 1:] / (ranges[:, :-1] + TINY), RETURN)
    steps *= np.sign(channels.drift)[:, None]
    travels = moving & (np.abs(channels.drift) * length > FAR * channels.amplitudes)
    return (
        factors.min(axis=1)[moving].max(initial=0.0),
        # What has sunk out of sight has decayed, however it jitters there.
        factors[ranges[:, 1:] > STILL * spans[:, None]].max(initial=0.0),
        (steps.min(axis=1) / (np.abs(steps).max(axis=1) + TINY))[travels].max(initial=0.0),
    )


def trends(channels: Channels) -> Measurements:
    """How much the later half moves, and whether its motion grows, decays or goes one way."""
    spans, motion = channels.spans, channels.late.std(axis=1)
    over_range = np.where(motion > RESOLVED, motion / (spans + TINY), 0.0)
    moving = over_range > STILL
    over_size = (motion / (np.abs(channels.level) + motion + TINY))[moving]
    growth, decay, evenness = _through_the_parts(channels, spans, moving)
    unsettled = float(_is_returning(channels))
    return for_words(
        {
            "samples": channels.late.shape[1],
            "motion over range": over_range.max(initial=unsettled),
            "motion over size": over_size.max(initial=unsettled),
            "growth": growth,
            "decay": max(decay, unsettled),
            "evenness of drift": evenness,
        }
    )


def texture(signal: Array) -> Measurements:
    """Of a (channel, time) signal with mean 0: its memory, how it swings back, and its law."""
    signal = signal[signal.any(axis=1)]
    names = ("memory", "rebound", "samples to the rebound", "fullness", "determinism")
    if not len(signal) or signal.shape[1] < FEWEST_SAMPLES:
        return for_words(dict.fromkeys(names, 0.0))
    correlation = 1 - mismatch_by_lag(signal)
    # The first trough ends where the correlation next rises through zero.
    rise = 1 + int(np.argmax((correlation[:-1] < 0) & (correlation[1:] >= 0)))
    values = (
        np.abs(correlation[1 : NEAR_LAGS + 1]).max(),
        correlation[rise : 2 * rise + 1].max() if rise > 1 else 0.0,
        rise,
        np.mean(np.abs(signal).mean(axis=1) / (signal.std(axis=1) + TINY)),
        determinism(signal[:TESTED_CHANNELS]),
    )
    return for_words(dict(zip(names, values, strict=True)))
