"""The pattern in single frames. Arrays are (frame, *grid), real or complex, each frame with mean 0."""

from functools import lru_cache

import numpy as np
from scipy import fft, ndimage

from phasescout.base.arrays import Array
from phasescout.features import random_filters
from phasescout.features.measurement import TINY, UNKNOWN, Measurement, Measurements, average, root_average

DISTANCES = (1, 2, 4)
"""In cells."""
FOLDS = {2: "anisotropy", 4: "square order", 6: "hexagonal order"}
LEVELS = (0.3, 0.4, 0.5, 0.6, 0.7)
"""Of a frame's range. Patches are counted at several levels, so that no one crest decides."""
SHAPES = (
    *(f"correlation over {cells} cells" for cells in DISTANCES),
    *("correlation along diagonals", "long-range order", "wavelength in cells", "breadth of wavelengths"),
    *FOLDS.values(),
    *("skew", "flatness", "spots less holes", "largest high patch", "largest low patch"),
    *random_filters.NAMES,
)


@lru_cache(maxsize=8)
def waves(grid: tuple[int, ...]) -> tuple[Array, Array]:
    """For each wave of the padded grid: its octave, in turns a cell, and the harmonics of its direction."""
    vectors = [each.ravel() for each in np.meshgrid(*(fft.fftfreq(2 * size) for size in grid), indexing="ij")]
    octaves = np.log2(np.sqrt(sum(wave**2 for wave in vectors) + (0.5 / max(grid)) ** 2))
    angles = np.arctan2(vectors[-1], vectors[-2] if len(grid) > 1 else 0)[:, None] * list(FOLDS)
    return octaves, np.concatenate([np.cos(angles), np.sin(angles)], axis=1)


def structure_factor(frames: Array) -> Array:
    """Padded, so that it changes smoothly with a wavelength that does not fit the grid."""
    grid = frames.shape[1:]
    single = frames.astype(np.complex64 if frames.dtype.kind == "c" else np.float32)
    transform = fft.fftn(single, [2 * size for size in grid], axes=range(1, frames.ndim))
    return (transform.real**2 + transform.imag**2).astype(float)


def lagged(frames: Array, lags: tuple[int, ...]) -> Array:
    """For each frame, the mean product of cells that lie `lags` apart."""
    ahead = tuple(slice(lag, None) if lag >= 0 else slice(lag) for lag in lags)
    behind = tuple(slice(-lag or None) if lag >= 0 else slice(-lag, None) for lag in lags)
    return (frames[:, *ahead] * frames[:, *behind].conj()).real.reshape(len(frames), -1).mean(axis=1)


def correlations(standard: Array) -> Measurements:
    axes = np.eye(standard.ndim - 1, dtype=int)
    traces = [
        np.mean([lagged(standard, tuple(cells * axis)) for axis in axes], axis=0) for cells in DISTANCES
    ]
    measured = dict(zip(SHAPES, map(average, traces), strict=False))
    if len(axes) == 1:
        return measured | {"correlation along diagonals": UNKNOWN}
    diagonals = [lagged(standard, tuple(axes[0] + sign * axes[1])) for sign in (1, -1)]
    return measured | {"correlation along diagonals": average(np.mean(diagonals, axis=0))}


def white_share(measured: Measurements) -> float:
    """Of the variance: what the correlation would lack at 0 cells. Such noise makes specks of its own."""
    near, next_ = (measured[f"correlation over {cells} cells"].value for cells in DISTANCES[:2])
    return max(1 - (4 * near - next_) / 3, 0.0)


def spectral(standard: Array) -> tuple[Measurements, Array]:
    """Also each frame's share of the variance that lies in sharp peaks."""
    grid, power = standard.shape[1:], structure_factor(standard).reshape(len(standard), -1)
    power /= power.sum(axis=1, keepdims=True) + TINY
    squares, mean = power**2, power.mean(axis=0)
    totals = squares.sum(axis=1)
    peaked, longest = totals * 2 ** len(grid), 1 / max(grid)
    octaves, harmonics = waves(grid)
    # Squared power favours the peak over its harmonics and the noise.
    weights = mean**2 + TINY
    weights /= weights.sum()
    centre = weights @ octaves
    wavelength = 2**-centre
    modes = 1 / (weights @ weights) / 2 ** (len(grid) + 1)
    measured = {
        "long-range order": root_average(peaked, 0.02),
        # A grid holds whole numbers of waves, so a wavelength is known no better than to one of them.
        "wavelength in cells": Measurement(wavelength, wavelength * (0.02 + wavelength * longest / 2)),
        "breadth of wavelengths": Measurement(
            np.sqrt(weights @ (octaves - centre) ** 2), 0.03 + wavelength * longest / 2
        ),
    }
    orders = np.hypot(*np.split((squares @ harmonics).T, 2)) / (totals + TINY)
    for (fold, name), order in zip(FOLDS.items(), orders, strict=True):
        blur = 0.3 / np.sqrt(modes * len(power)) * (modes > 2) + fold * wavelength * longest / 20
        measured[name] = average(order).blurred(blur) if len(grid) > 1 else UNKNOWN
    if not totals.any():
        return {name: each.blurred(np.inf) for name, each in measured.items()}, peaked
    # As a pattern sinks into noise its peak fades into that of the noise, with no change in the system.
    drowned = min(2 * np.median(mean) ** 2 * power.shape[1] / totals.mean(), 1.0)
    units = dict.fromkeys(measured, 0.5) | {"long-range order": 0.0, "wavelength in cells": 2 * wavelength}
    return {name: each.blurred(drowned * units[name]) for name, each in measured.items()}, peaked


def euler_number(high: Array) -> Array:
    """Patches less holes in each (frame, y, x), from its 2 × 2 blocks, the same for both sides."""
    cells = high.astype(np.int8)
    corners = cells[:, 1:, 1:] + cells[:, 1:, :-1] + cells[:, :-1, 1:] + cells[:, :-1, :-1]
    return ((corners == 1).sum(axis=(1, 2)) - (corners == 3).sum(axis=(1, 2))) / 4


def topology(frames: Array) -> Measurement:
    """Euler's number over that of round patches with the same outline: 1 for spots, −1 for holes."""
    if frames.ndim != 3:
        return UNKNOWN
    low, high = frames.min(axis=(1, 2), keepdims=True), frames.max(axis=(1, 2), keepdims=True)
    masks = np.concatenate([frames > low + level * (high - low) for level in LEVELS])
    outline = np.pi / 4 * sum((np.diff(masks, axis=axis) != 0).sum(axis=(1, 2)) for axis in (1, 2))
    area = np.minimum(masks.sum(axis=(1, 2)), (~masks).sum(axis=(1, 2)))
    discs = (outline**2 / (4 * np.pi * area + 1)).reshape(len(LEVELS), -1).sum(axis=0)
    counted = euler_number(masks).reshape(len(LEVELS), -1).sum(axis=0)
    return average(counted / (discs + 1)).blurred(0.3 / np.sqrt(discs.mean() / len(LEVELS) + TINY))


def largest_patches(frames: Array) -> Measurements:
    """The share of each side that lies in its largest patch: the order parameter of percolation."""
    measured = {}
    for side, sign in (("high", 1), ("low", -1)):
        shares, cells = [], []
        for frame in sign * frames:
            sizes = np.bincount(ndimage.label(frame > (frame.min() + frame.max()) / 2)[0].ravel())[1:]
            shares.append(sizes.max(initial=0) / max(sizes.sum(), 1))
            cells.append(sizes.sum() / max(len(sizes), 1) ** 0.5)
        measured[f"largest {side} patch"] = average(np.array(shares), 0.01).blurred(3 / (1 + np.mean(cells)))
    return measured


def measure_structure(frames: Array) -> tuple[Measurements, Array]:
    """The shapes, and each frame's share of the variance in sharp peaks."""
    flat = frames.reshape(len(frames), -1)
    standard = frames / (np.sqrt(np.mean(np.abs(flat) ** 2)) + TINY)
    measured, peaked = spectral(standard)
    real = standard.real.reshape(len(frames), -1)
    measured |= correlations(standard)
    measured |= {
        "skew": average((real * np.abs(real)).mean(axis=1)),
        "flatness": average(np.abs(standard).reshape(len(frames), -1).mean(axis=1)),
        "spots less holes": topology(standard.real[-2:]).blurred(white_share(measured)),
        **random_filters.filter_responses(standard.real, 0.0),
    }
    # A few cells can carry all the variance, and then the shape is theirs alone.
    chance = 4 * np.mean(np.square(np.abs(standard) ** 2)) / standard.size
    return {name: each.blurred(chance / 2) for name, each in measured.items()}, peaked
