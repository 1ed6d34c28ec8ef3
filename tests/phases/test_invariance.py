"""The phases depend neither on how the features are written down, nor on knobs that do nothing."""

from functools import cache

import numpy as np
import pytest
from landscapes import assert_matches, noisy, phases_of, scattered

CHANGES = {
    "shuffled": lambda values: values[:, [2, 0, 1]],
    "rescaled": lambda values: values * [1e-9, -3, 1e12] + [0, 273, -1e13],
    "duplicated": lambda values: values[:, [0, 1, 2, 2, 2, 2, 1]],
    "padded with noise": lambda values: np.hstack([noisy(np.zeros((len(values), 20)), 1, seed=9), values]),
    "padded with constants": lambda values: np.hstack([values, np.ones((len(values), 5))]),
}

seeds = pytest.mark.parametrize("seed", range(3))


@cache
def three_phases(seed):
    """A jump along one knob, an onset along the other beyond it, and a feature that is smooth throughout."""
    points = scattered(seed=seed)
    x, y = points.T
    onset = (x > 0.35) * np.sqrt(np.maximum(y - 0.5, 0))
    values = noisy(np.column_stack([x > 0.35, onset, np.sin(2 * x + y)]), 0.01, seed)
    return points, values, phases_of(values, points).labels


@seeds
def test_the_phases_to_be_kept_are_the_true_ones(seed):
    points, _, labels = three_phases(seed)
    assert_matches(labels, (points[:, 0] > 0.35) * (1 + (points[:, 1] > 0.5)), misplaced=0.03)


@seeds
@pytest.mark.parametrize("change", CHANGES)
def test_features_may_be(change, seed):
    points, values, labels = three_phases(seed)
    assert_matches(phases_of(CHANGES[change](values), points).labels, labels)


def test_names_decide_nothing():
    points, values, labels = three_phases(0)
    assert (phases_of(values, points, names=["noise", "period", "chaotic"]).labels == labels).all()


@seeds
@pytest.mark.parametrize("idle", [3, 28])
def test_idle_knobs_hide_no_border(idle, seed):
    points, values, labels = three_phases(seed)
    padded = np.hstack([scattered(len(points), idle, seed + 10), points])
    found = phases_of(values, padded)
    assert_matches(found.labels, labels, misplaced=0.03)
    assert found.knobs[idle:].min() > found.knobs[:idle].max()


@seeds
def test_idle_knobs_make_no_border(seed):
    points = scattered(dimensions=10, seed=seed)
    assert phases_of(np.tanh((points[:, 4] - 0.5) / 0.15), points).count == 1


def test_knobs_that_matter_only_together_are_found():
    points = scattered(400, 8)
    differ = (points[:, 2] > 0.5) ^ (points[:, 5] > 0.5)
    found = phases_of(differ, points)
    assert_matches(found.labels, differ)
    assert found.knobs[[2, 5]].min() > 3 * np.delete(found.knobs, [2, 5]).max()
