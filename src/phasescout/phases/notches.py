"""A knob of whole numbers turns a smooth trend into a staircase, whose steps are no borders."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.layout import Layout

MOST_NOTCHES = 40
FOLLOWS = 0.95
"""A border follows the notches if they tell the side of this share of the runs."""
ALIKE = 0.3
"""Another step of the staircase has at least this share of the border's height."""


def is_a_notch(side: Array, values: Array, layout: Layout) -> bool:
    for knob in layout.places.T:
        notches, notch, runs = np.unique(knob, return_inverse=True, return_counts=True)
        if 3 <= len(notches) <= min(MOST_NOTCHES, len(knob) // 3):
            is_high = np.bincount(notch, side) > runs / 2
            steps = np.diff([np.median(values[notch == each]) for each in range(len(notches))])
            crossed = np.flatnonzero(np.diff(is_high))
            if np.mean(is_high[notch] == side) >= FOLLOWS and len(crossed):
                beside = np.intersect1d(np.r_[crossed - 1, crossed + 1], np.arange(len(steps)))
                if np.abs(steps[beside]).max() > ALIKE * np.abs(steps[crossed]).max():
                    return True
    return False
