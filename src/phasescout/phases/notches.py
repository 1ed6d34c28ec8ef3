"""A knob of whole numbers turns a smooth trend into a staircase, whose steps are no borders."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.kernels.neighbours import crossings
from phasescout.phases.layout import Layout, is_notched, squared_distances

FOLLOWS = 0.6
"""A border follows the notches if this share of its crossings go from one to the next."""
ALIKE = 0.25
"""The next step of a staircase has at least this share of the border's height."""
READINGS = 3
"""The height of a notch at some place is the median of this many of its runs."""


def is_a_notch(side: Array, values: Array, layout: Layout) -> bool:
    for knob in layout.places.T:
        notches, notch = np.unique(knob, return_inverse=True)
        if len(notches) < 3 or not is_notched(notches, len(knob)):
            continue
        pairs = crossings(side, layout.neighbours)
        low, high = notch[pairs].T
        if np.mean(low != high) < FOLLOWS:
            continue
        pairs, (low, high) = pairs[low != high], notch[pairs[low != high]].T
        # Four notches in a row at each crossing, with the border between the middle two.
        rows = np.clip([2 * low - high, low, high, 2 * high - low], 0, len(notches) - 1)
        distances = squared_distances(layout.places[pairs].mean(axis=1), layout.places)
        nearest = np.argsort(distances + 1e6 * (notch != rows[..., None]), axis=2)[..., :READINGS]
        before, across, after = np.median(np.diff(np.median(values[nearest], axis=2), axis=0), axis=1)
        if max(before / across, after / across) > ALIKE if across else True:
            return True
    return False
