"""Features given in closed form over the unit cube, and the phases that are found in them."""

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.stats.contingency import crosstab

from phasescout.features.table import feature_map
from phasescout.phases.find import find_phases
from phasescout.space.space import Space


def cube(dimensions, constraint=None):
    return Space({f"x{axis}": (0, 1) for axis in range(dimensions)}, constraint)


def scattered(runs=300, dimensions=2, seed=0):
    return np.random.default_rng(seed).random((runs, dimensions))


def across(points):
    """From 0 to 1 along a direction that is no knob's own."""
    return 0.75 * points[:, 0] + 0.25 * points[:, 1]


def noisy(values, deviation, seed=0):
    return values + deviation * np.random.default_rng([seed, 1]).standard_normal(np.shape(values))


def as_features(values, names=None):
    values = np.column_stack([values]).astype(float)
    vector = feature_map("vector")
    return vector.read(values, names or vector.names(values.shape[1]))


def phases_of(values, points, space=None, names=None):
    return find_phases(as_features(values, names), points, space or cube(points.shape[1]))


def assert_matches(labels, truth, misplaced=0.0):
    """There are as many phases as in truth, and at most this share of the runs lies in the wrong one."""
    table = crosstab(truth, labels).count
    assert table.shape[0] == table.shape[1], table.tolist()
    right = table[linear_sum_assignment(table, maximize=True)].sum()
    assert len(labels) - right <= misplaced * len(labels), table.tolist()
