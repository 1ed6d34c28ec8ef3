"""The sharpest threshold on an onset may lie well up its slope. The border is where the level is left."""

import numpy as np
from scipy.spatial import KDTree

from phasescout.base.arrays import Array
from phasescout.phases.layout import RESOLUTION
from phasescout.phases.protocol import Border, Kind

LEFT = 12.0
"""In units of the scatter at a level. A run this far from it has left it, beyond any tail of the noise."""
LEAST = 0.03
"""Of the order parameter's usual size. What remains of a slow transient can be this large."""
REACH = 2 * RESOLUTION
"""A border is moved no farther."""


def moved_to_onsets(
    labels: Array, places: Array, values: Array, noise: Array, borders: dict[tuple[int, int], Border]
) -> Array:
    """The labels, with the runs that have left their phase's level given to the phase beyond."""
    moved = labels.copy()
    for pair, border in borders.items():
        if border.kind is not Kind.CONTINUOUS:
            continue
        order, blur = values @ border.weights, np.sqrt(noise**2 @ border.weights**2)
        for held, beyond in (pair, pair[::-1]):
            own, other = np.flatnonzero(labels == held), labels == beyond
            is_inland = np.isinf(KDTree(places[other]).query(places[own], distance_upper_bound=REACH)[0])
            inland, shore = own[is_inland], own[~is_inland]
            if not len(inland):
                continue
            rise = order - np.median(order[inland])
            scatter = np.hypot(np.quantile(np.abs(rise[inland]), 0.7), np.median(blur[own]))
            height = np.median(rise[other])
            least = np.maximum(max(LEFT * scatter, LEAST * abs(height)), 3 * blur[shore])
            moved[shore[np.sign(height) * rise[shore] > least]] = beyond
    # A thin phase can lie wholly on the shores of several others.
    return np.where(np.isin(labels, labels[moved == labels]), moved, labels)
