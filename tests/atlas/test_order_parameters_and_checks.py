import numpy as np

from phasescout.features.vector import VectorFeatures
from phasescout.phases.checks import FAILED, check_phases, distinct_states
from phasescout.phases.exemplars import contested, exemplars
from phasescout.phases.order_parameters import find_order_parameters
from phasescout.phases.protocol import Partition

ONE_STATE = dict.fromkeys(range(20), np.zeros(1))


def test_the_fewest_features_that_part_all_phases_are_chosen_whatever_their_units():
    rng = np.random.default_rng(0)
    labels = np.repeat([0, 1, 2, 3], [500, 100, 20, 5])
    features = rng.normal(size=(len(labels), 30))
    features[:, 7] = 1e-8 * (features[:, 7] + 20 * (labels % 2))
    features[:, 19] = 1e8 * (features[:, 19] + 20 * (labels // 2))
    features[:, 3] = 1 + 1e-15 * labels
    read = VectorFeatures().read(features, [str(column) for column in range(30)])
    orders = find_order_parameters(read, Partition(labels, {}, []), np.zeros(30))
    found = {int(order.name): order for order in orders}
    assert set(found) == {7, 19}
    assert found[7].separates == [(0, 1), (0, 3), (1, 2), (2, 3)]
    np.testing.assert_allclose(found[19].medians / 1e8, [0, 0, 20, 20], atol=1.5)


def test_reruns_that_disagree_flag_both_phases():
    outcome = {0: 0, 1: 1, 2: 2, 3: 3, 10: 0, 11: 0, 12: 1, 13: 2, 14: FAILED}
    checks = check_phases(5, outcome, {10: 0, 11: 0, 12: 1, 13: 1, 14: 3, 15: 3}, ONE_STATE)
    assert [check.multistable for check in checks] == [False, True, True, None, None]
    assert [check.verdict for check in checks] == [
        "2 of 2 reruns with other seeds agree",
        "multistable at run 1: 1 of 2 reruns with other seeds agree, 1 ended in phase 2",
        "multistable at run 1: 0 of 2 reruns with other seeds agree, 2 ended in phase 1",
        "0 of 1 reruns with other seeds agree, 1 failed",
        "not rerun",
    ]


def test_a_phase_whose_own_reruns_agree_is_not_blamed_for_a_fickle_neighbour():
    checks = check_phases(2, {0: 0, 1: 1, 2: 0, 3: 0}, {2: 0, 3: 1}, ONE_STATE)
    assert [check.multistable for check in checks] == [False, True]


def test_two_wells_are_told_from_mere_scatter():
    rng = np.random.default_rng(0)
    assert distinct_states(np.array([[1.0], [-1.0], [1.001], [1.0]])) == 2
    assert distinct_states(np.array([[1.0], [1.01], [1.0], [1.0]])) == 1
    assert np.mean([distinct_states(rng.normal(size=(4, 1))) > 1 for _ in range(1000)]) < 0.01


def test_the_contested_run_lies_where_phases_mix_and_a_sharp_boundary_has_none():
    rng = np.random.default_rng(0)
    points = rng.random((600, 1))
    sharp = (points[:, 0] > 0.5).astype(int)
    mixed = np.where(np.abs(points[:, 0] - 0.5) < 0.2, rng.integers(2, size=600), sharp)
    assert contested(sharp[:, None], sharp, points).tolist() == [-1, -1]
    rows = contested(mixed[:, None], mixed, points)
    assert mixed[rows].tolist() == [0, 1] and np.all(np.abs(points[rows] - 0.5) < 0.2)


def test_an_exemplar_is_typical_and_away_from_the_boundary():
    points = np.linspace(0, 1, 200)[:, None]
    labels = (points[:, 0] > 0.5).astype(int)
    behaviour = 10.0 * labels[:, None] + np.random.default_rng(0).normal(size=(200, 1))
    rows = exemplars(behaviour, labels, points)
    assert points[rows[0], 0] < 0.15 and points[rows[1], 0] > 0.85
    np.testing.assert_allclose(behaviour[rows, 0], [0, 10], atol=0.6)
