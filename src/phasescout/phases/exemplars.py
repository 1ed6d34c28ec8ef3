"""For each phase, one run to stand for it, and one to put it to the test."""

import numpy as np
from scipy.spatial import KDTree

from phasescout.base.arrays import Array
from phasescout.phases.layout import evenly_spread

TYPICAL_SHARE = 0.25
MOST_CANDIDATES = 100
MARGIN = 0.08
"""Of two runs equally deep in a phase, the one that keeps this far from the ends of the ranges is taken."""
MOST_SPREAD = 300
NEIGHBOURS = 10
UNLIKE = 0.5
"""Runs this far apart in behaviour are as unlike as runs of two phases."""
LEAST_MIXING = 0.25


def exemplars(coordinates: Array, labels: Array, points: Array, checked: Array | None = None) -> Array:
    """For each phase, the row of a run that behaves typically and lies far from the other phases' runs.

    A run at a boundary would cross it under another seed, and so say little about its phase.
    The rows `checked` are preferred, unless they are among the less typical half of their phase.
    """
    rows = []
    for phase in range(labels.max(initial=-1) + 1):
        members = np.flatnonzero(labels == phase)
        oddness = np.linalg.norm(coordinates[members] - np.median(coordinates[members], axis=0), axis=1)
        count = min(int(np.ceil(TYPICAL_SHARE * len(members))), MOST_CANDIDATES)
        ranked = members[np.argsort(oddness, kind="stable")]
        preferred = np.intersect1d(members[oddness <= np.median(oddness)], [] if checked is None else checked)
        typical = preferred.astype(int) if len(preferred) else ranked[:count]
        depth, _ = KDTree(points[labels != phase]).query(points[typical])
        room = np.minimum(points[typical], 1 - points[typical]).min(axis=1).clip(max=MARGIN)
        rows.append(typical[np.argmax(depth + 2 * room)])
    return np.array(rows, int)


def contested(coordinates: Array, labels: Array, points: Array) -> Array:
    """For each phase, the row of a run around which unlike behaviours are mixed, or -1 if there is none.

    If attractors coexist, this is where other seeds will show it; an exemplar keeps away from such places.
    Only evenly spread runs are judged: among those that a search piles on a boundary, any blur is a mixture.
    """
    rows = np.full(labels.max(initial=-1) + 1, -1)
    even = evenly_spread(points, min(len(points) // 2, MOST_SPREAD))
    if len(even) <= 2 * NEIGHBOURS:
        return rows
    _, near = KDTree(points[even]).query(points[even], NEIGHBOURS)
    nearest = even[near[:, 1]]
    jump = np.linalg.norm(coordinates[even] - coordinates[nearest], axis=1).clip(max=UNLIKE) / UNLIKE
    mixing = np.where(labels[even] == labels[nearest], jump**2, 1)[near].mean(axis=1)
    for place in np.argsort(mixing, kind="stable"):
        if mixing[place] >= LEAST_MIXING:
            rows[labels[even[place]]] = even[place]
    return rows
