"""One run to stand for each phase."""

import numpy as np
from scipy.spatial import KDTree

from phasescout.arrays import Array

TYPICAL_SHARE = 0.25
MOST_CANDIDATES = 100


def exemplars(coordinates: Array, labels: Array, points: Array) -> Array:
    """For each phase, the row of a run that behaves typically and lies far from the other phases' runs.

    A run at a boundary would cross it under another seed, and so say little about its phase.
    """
    rows = []
    for phase in range(labels.max(initial=-1) + 1):
        members = np.flatnonzero(labels == phase)
        oddness = np.linalg.norm(coordinates[members] - np.median(coordinates[members], axis=0), axis=1)
        count = min(int(np.ceil(TYPICAL_SHARE * len(members))), MOST_CANDIDATES)
        typical = members[np.argsort(oddness, kind="stable")[:count]]
        depth, _ = KDTree(points[labels != phase]).query(points[typical])
        rows.append(typical[np.argmax(depth)])
    return np.array(rows, int)
