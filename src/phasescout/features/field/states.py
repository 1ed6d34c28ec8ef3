"""Fields whose cells hold one of a few states, where only equal or unequal may count."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.measurement import UNKNOWN, Measurements, average, root_average

MOST_STATES = 32
NAMES = ("order of states", "agreement of neighbours", "number of states")


def holds_states(frames: Array) -> bool:
    return frames.dtype.kind != "c" and bool(
        (frames == np.rint(frames)).all() and np.ptp(frames) < MOST_STATES
    )


def measure_states(frames: Array) -> Measurements:
    """`frames` is (frame, *grid)."""
    if not holds_states(frames):
        return dict.fromkeys(NAMES, UNKNOWN)
    states = (frames - frames.min()).astype(int).reshape(len(frames), -1)
    shares = np.array([np.bincount(frame, minlength=MOST_STATES) for frame in states]) / states.shape[1]
    shares = shares[:, shares.any(axis=0)]
    alike = (shares**2).sum(axis=1)
    equal = [np.diff(frames, axis=axis).reshape(len(frames), -1) == 0 for axis in range(1, frames.ndim)]
    one_cell = 1 / states.shape[1]
    even = 1 / max(shares.shape[1], 2)
    return {
        "order of states": root_average(np.abs(alike - even) / (1 - even), max(one_cell, 0.004)),
        "agreement of neighbours": average(np.concatenate(equal, axis=1).mean(axis=1), 2 * one_cell),
        "number of states": average(1 / alike, 4 * one_cell),
    }
