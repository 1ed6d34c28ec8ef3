"""Phases are divided at jumps and pins, and nowhere else."""

import numpy as np
import pytest

from phasescout.features.table import feature_map
from phasescout.phases.find import embed, find_phases
from phasescout.phases.relevance import knob_weights

VECTOR = feature_map("vector")


def phases_of(order_parameter, runs=400, dimensions=2, seed=0):
    rng = np.random.default_rng(seed)
    points = rng.random((runs, dimensions))
    values = np.reshape(order_parameter(points[:, 0], points[:, 1], rng), (runs, -1))
    return points, find_phases(values, points, VECTOR)


SMOOTH = {
    "linear": lambda a, b, rng: a + b,
    "exponential": lambda a, b, rng: np.exp(-10 * a),
    "wavy": lambda a, b, rng: np.sin(9 * a),
    "noise": lambda a, b, rng: rng.standard_normal((len(a), 10)),
    "rounding": lambda a, b, rng: 1 + 2e-16 * (a > 0.5),
    "a coin": lambda a, b, rng: rng.integers(0, 2, len(a)).astype(float),
}


@pytest.mark.parametrize("runs", [30, 400])
@pytest.mark.parametrize("name", SMOOTH)
def test_without_a_transition_there_is_one_phase(name, runs):
    assert not any(phases_of(SMOOTH[name], runs, seed=seed)[1].any() for seed in range(5))


@pytest.mark.parametrize("dimensions", [2, 30])
def test_jumps_divide_and_the_largest_phase_comes_first(dimensions):
    points, phases = phases_of(lambda a, b, rng: np.digitize(a, [0.5, 0.8]) + 0.1 * b, dimensions=dimensions)
    assert (phases == np.digitize(points[:, 0], [0.5, 0.8])).all()


def test_extinction_is_a_phase_although_nothing_jumps():
    points, phases = phases_of(lambda a, b, rng: np.maximum(a - 0.3, 0))
    assert np.mean(phases == (points[:, 0] < 0.3)) > 0.99


def test_an_integer_knob_does_not_cut_a_smooth_trend():
    notches = (np.random.default_rng(0).integers(0, 5, (200, 1)) + 0.5) / 5
    assert not find_phases(3 * notches, notches, VECTOR).any()


def test_runs_piled_up_by_a_search_make_no_phase():
    rng = np.random.default_rng(0)
    points = np.concatenate([rng.random((100, 1)), rng.normal([0.2, 0.8], 0.005, (300, 2)).reshape(-1, 1)])
    assert not find_phases(points**2, points, VECTOR).any()


def test_runs_beyond_the_sample_join_their_phase():
    points, phases = phases_of(lambda a, b, rng: (a > 0.7) + 0.1 * b, runs=20_000)
    assert (phases == (points[:, 0] > 0.7)).all()


def test_no_runs_and_one_run():
    for runs in (0, 1):
        assert find_phases(np.ones((runs, 3)), np.zeros((runs, 2)), VECTOR).tolist() == [0] * runs
        assert len(embed(np.ones((runs, 3)), VECTOR)) == runs


def test_knobs_that_matter_only_together_are_found():
    points = np.random.default_rng(0).random((400, 8))
    regime = (points[:, 2] > 0.5) ^ (points[:, 5] > 0.5)
    weights = knob_weights(points, np.zeros((400, 1)), regime)
    assert weights[[2, 5]].min() > 3 * np.delete(weights, [2, 5]).max()


@pytest.mark.parametrize("seed", range(5))
def test_no_run_in_the_tail_of_a_noisy_plateau_is_cut_off(seed):
    def plateaus(a, b, rng):
        return np.column_stack([a > 0.4, a > 0.75]) + 0.01 * rng.standard_normal((len(a), 2))

    points, phases = phases_of(plateaus, runs=96, seed=seed)
    assert len(set(zip(phases, np.digitize(points[:, 0], [0.4, 0.75]), strict=True))) == len(set(phases)) == 3
