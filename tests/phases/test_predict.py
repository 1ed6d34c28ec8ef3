"""The phase between the runs, against borders that are known."""

import numpy as np
import pytest
from landscapes import across, scattered

from phasescout.phases.predict import Predictor

MARGIN = 0.06
"""About the spacing of 300 runs in a square."""


def predictor_of(points, labels, choices=None):
    return Predictor(points, labels.astype(int), choices or [0] * points.shape[1], np.random.default_rng(0))


@pytest.mark.parametrize("dimensions", [2, 12])
def test_away_from_a_border_every_prediction_is_right(dimensions):
    points, probes = scattered(300, dimensions), scattered(1500, dimensions, seed=1)
    predictor = predictor_of(points, across(points) > 0.4)
    chances = predictor.probabilities(probes)
    assert (chances >= 0).all()
    np.testing.assert_allclose(chances.sum(axis=1), 1)
    clear = np.abs(across(probes) - 0.4) > MARGIN
    assert (chances.argmax(axis=1) == (across(probes) > 0.4))[clear].all()
    assert predictor.importance[:2].min() > predictor.importance[2:].max(initial=0)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("radius", [0.1, 0.3])
def test_failure_is_predicted_only_near_failed_runs(radius, seed):
    points, probes, failed = scattered(seed=seed), scattered(2000, seed=9), 2
    from_centre, probes_from_centre = (np.linalg.norm(each - 0.7, axis=1) for each in (points, probes))
    labels = np.where(from_centre < radius, failed, points[:, 0] > 0.3)
    fails = predictor_of(points, labels).probabilities(probes).argmax(axis=1) == failed
    assert fails[probes_from_centre < radius - MARGIN].all()
    assert not fails[probes_from_centre > radius + MARGIN].any()


@pytest.mark.parametrize("seed", range(3))
def test_a_lone_failure_does_not_spread(seed):
    points, probes, failed = scattered(seed=seed), scattered(2000, seed=9), 2
    labels = np.append(failed, points[1:, 0] > 0.3)
    fails = predictor_of(points, labels).probabilities(probes).argmax(axis=1) == failed
    assert not fails[np.linalg.norm(probes - points[0], axis=1) > 2 * MARGIN].any()


def test_a_crowd_of_runs_does_not_push_its_border_out():
    crowd = scattered(600, seed=2) * [0.02, 1] + [0.48, 0]
    points, probes = np.vstack([scattered(), crowd]), scattered(1000, seed=1)
    predicted = predictor_of(points, points[:, 0] > 0.5).probabilities(probes).argmax(axis=1)
    assert (predicted == (probes[:, 0] > 0.5))[np.abs(probes[:, 0] - 0.5) > MARGIN].all()


def test_thousands_of_choices_are_told_apart_in_few_columns():
    choices = np.arange(200) % 10
    points, labels = np.column_stack([(choices + 0.5) / 5000, scattered(200)[:, 1]]), choices % 2
    predictor = predictor_of(points, labels, [5000, 0])
    assert predictor.columns(points).shape[1] < 200
    assert np.mean(predictor.predict(np.column_stack([points[:, 0], 1 - points[:, 1]])) == labels) > 0.95


def test_among_a_hundred_knobs_the_idle_ones_get_no_column():
    points, probes = scattered(400, 100), scattered(1000, 100, seed=1)
    predictor = predictor_of(points, across(points) > 0.4)
    assert predictor.columns(points).shape[1] < 30
    assert np.mean(predictor.predict(probes) == (across(probes) > 0.4)) > 0.97


def test_choices_have_no_order():
    points, probes = scattered(), scattered(500, seed=1)
    labels, truth = (np.floor(6 * each[:, 0]) % 2 for each in (points, probes))
    assert (predictor_of(points, labels, [6, 0]).probabilities(probes).argmax(axis=1) == truth).all()
