"""How a field changes in time. Arrays are (time, *grid), real or complex."""

import numpy as np
from scipy import fft

from phasescout.base.arrays import Array
from phasescout.features.measurement import (
    TINY,
    UNKNOWN,
    Measurements,
    evenly,
    for_words,
    root_average,
    swing,
)
from phasescout.features.series import rhythm
from phasescout.features.series.channels import ROUNDING

PROBES = 6
"""Cells whose values are followed as a series."""
LAGS = (1, 2, 3, 4, 6, 12)
"""In frames. A pattern that comes back, perhaps shifted, is sought at these."""
FEWEST_FRAMES = 6
"""Noise falls through so many in a row once in 720 runs."""
BETWEEN_CELLS = 0.01
"""The mismatch that a shift by part of a cell may leave."""
RHYTHM = ("irregularity", "period", "octaves of turns per period", "broadband share", "octaves of time scale")
SIZES = ("swing in time", "swing of contrast", "swing of the spectrum", "contrast that lasts", "step in time")
SHAPES = ("one-way travel", "change beyond a shift", *RHYTHM)


def change_beyond_a_shift(frames: Array) -> Array:
    """One minus the correlation with an earlier frame, at the lag and shift that make it best."""
    axes = tuple(range(1, frames.ndim))
    lags = [lag for lag in LAGS if lag < len(frames)]
    transforms = fft.fftn(frames[[-1, *(-1 - lag for lag in lags)]], axes=axes)
    transforms[:, *(0,) * len(axes)] = 0
    transforms /= np.sqrt((np.abs(transforms) ** 2).mean(axis=axes, keepdims=True)) + TINY
    matches = np.abs(fft.ifftn(transforms[:1] * transforms[1:].conj(), axes=axes)).max(axis=axes)
    return np.abs(1 - matches.max(keepdims=True))


def measure_change(
    late: Array, frames: Array, step: float, resolution: float, is_exact: bool
) -> Measurements:
    """`frames` are some of the successive frames `late`, evenly spread. Discrete states shift exactly."""
    if len(late) < 2:
        return dict.fromkeys((*SIZES, *SHAPES), UNKNOWN)
    resolution = max(resolution, ROUNDING)
    flat = frames.reshape(len(frames), -1)
    pattern = flat - flat.mean(axis=1, keepdims=True)
    moduli = np.abs(fft.fftn(pattern.reshape(frames.shape), axes=range(1, frames.ndim))).reshape(
        len(flat), -1
    )
    # The product of two halves' means leaves out the noise that one mean would keep.
    earlier, later = (half.mean(axis=0) for half in np.array_split(pattern, 2))
    last = late[-min(len(late), 9) :]
    steps = np.diff(last, axis=0)
    sizes = (
        root_average((np.abs(flat - flat.mean(axis=0)) ** 2).mean(axis=1), resolution),
        swing(pattern.std(axis=1), resolution),
        root_average(((moduli - moduli.mean(axis=0)) ** 2).mean(axis=1) / flat.shape[1], resolution),
        root_average((earlier * later.conj()).real, resolution),
        root_average((np.abs(steps) ** 2).reshape(len(steps), -1).mean(axis=1), resolution),
    )
    slopes = [np.gradient(last[1:] + last[:-1], axis=axis) for axis in range(1, late.ndim)]
    flux = sum(np.mean((steps * slope.conj()).real) ** 2 for slope in slopes)
    reach = np.mean(np.abs(steps) ** 2) * sum(np.mean(np.abs(slope) ** 2) for slope in slopes)
    probes = evenly(late.reshape(len(late), -1).T, PROBES + 2)[1:-1].real
    probes = probes - probes.mean(axis=1, keepdims=True)
    rhythms = rhythm.measure_rhythm(probes / np.sqrt(probes.var(axis=1).sum() + TINY), step)
    recent = late[-LAGS[-1] - 1 :]
    mismatch = float(change_beyond_a_shift(recent)[0])
    doubt = mismatch / np.sqrt(flat.shape[1]) if is_exact else BETWEEN_CELLS
    return {
        **dict(zip(SIZES, sizes, strict=True)),
        "one-way travel": rhythm.root(flux / (reach + TINY), 0.003),
        "change beyond a shift": rhythm.root(mismatch, doubt),
        **{name: rhythms[name] for name in RHYTHM},
    }


def what_is_left(frames: Array) -> Measurements:
    """The last third over the first: of the contrast if it never recovers, and of the swing of the mean."""
    contrast = swinging = 1.0
    if len(frames) >= FEWEST_FRAMES:
        flat, third = frames.reshape(len(frames), -1), len(frames) // 3
        means, contrasts = flat.mean(axis=1), flat.std(axis=1)
        if (np.diff(contrasts) <= 0).all() and contrasts[0] > 0:
            contrast = contrasts[-third:].mean() / contrasts[:third].mean()
        swinging = min(means[-third:].std() / (means[:third].std() + TINY), 1.0)
    return for_words({"share left of contrast": contrast, "share left of the swing": swinging})
