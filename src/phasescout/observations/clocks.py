"""Recognising a clock that is really even behind stamps that are rounded, jittered or have gaps."""

from typing import Any

import numpy as np

from phasescout.base.arrays import Array

ROUND_DIGITS = 4
MOST_GAPS = 0.2
"""The share of steps that may skip ticks."""
RARE = 0.05
"""Double steps that are rarer than this are dropped samples, not rounding."""
MOST_REPEATS = 1000
"""The most samples that may share one rounded stamp."""
MOST_JITTER = 0.75
"""In steps, the farthest that a stamp may lie from its tick."""


def is_round(numbers: Any) -> bool:
    """Whether a person could have typed them: a few digits, perhaps times pi."""
    slack = 8 * _resolution(np.asarray(numbers))
    return all(
        any(abs(float(f"{x:.{ROUND_DIGITS}g}") - x) <= slack * abs(x) for x in (number, number / np.pi))
        for number in np.ravel(numbers).astype(float).tolist()
    )


def _resolution(numbers: Array) -> float:
    """Relative; with room in float64 for the error of adding up many steps."""
    return max(float(np.finfo(numbers.dtype).eps), 1e-12) if numbers.dtype.kind == "f" else 1e-12


def ticks_of(times: Array) -> Array | None:
    """Each stamp's tick, from 0, on an even clock that explains them all; None if there is no such clock."""
    stamps = times.astype(float) - float(times[0])
    if len(stamps) < 2 or not stamps[-1] > 0:
        return None
    rounding = 4 * _resolution(times) * float(np.abs(times[[0, -1]]).max())
    ticks = np.arange(len(stamps))
    if np.abs(stamps - ticks * (stamps[-1] / ticks[-1])).max() <= rounding or _fits(stamps, ticks, rounding):
        return ticks
    steps = np.diff(stamps)
    usual = float(np.median(steps))
    if not usual > 0:
        return None
    skips = np.maximum(np.rint(steps / usual), 1)
    if not 0 < np.mean(skips > 1) <= MOST_GAPS or skips.sum() > 2**40:
        return None
    usual = float(steps[skips == 1].mean())
    ticks = np.concatenate([[0], np.cumsum(np.maximum(np.rint(steps / usual), 1))]).astype(np.int64)
    return ticks if _fits(stamps, ticks, rounding) else None


def _fits(stamps: Array, ticks: Array, rounding: float) -> bool:
    centred = ticks - ticks.mean()
    step = float(centred @ stamps / (centred @ centred))
    misses = stamps - stamps.mean() - step * centred
    worst = float(np.abs(misses).max())
    if worst <= rounding:
        return True
    steps = np.diff(stamps)
    # Rounded stamps take steps of two sizes, one grain apart, and miss by at most half a grain.
    single = steps[np.diff(ticks) == 1]
    grain = float(np.ptp(single))
    is_two_sizes = bool(np.all(np.minimum(single - single.min(), single.max() - single) <= 2 * rounding))
    if is_two_sizes and grain > 2 * rounding and worst <= 0.6 * grain:
        grains = float(single.min()) / grain
        has_rare_gaps = round(grains) == 1 and np.mean(single > 1.5 * grain) < RARE
        return abs(grains - round(grains)) < 1e-3 and grain <= MOST_REPEATS * step and not has_rare_gaps
    if worst > min(MOST_JITTER * step, 10 * np.median(np.abs(misses))) or len(stamps) < 16:
        return False
    # Jitter is white. The wobble of a drifting channel, or of a solver's step, has a rhythm or a trend.
    echoes = [abs(misses[lag:] @ misses[:-lag]) / (misses @ misses) for lag in (1, 2, 3)]
    return bool(max(echoes) < min(0.2 + 3 / np.sqrt(len(misses)), 0.5))
