import numpy as np

from phasescout.atlas.wording import rerun_text
from phasescout.features.vector import VectorFeatures
from phasescout.phases.checks import FAILED, check_phases
from phasescout.phases.exemplars import exemplars
from phasescout.phases.families import Family
from phasescout.phases.order_parameters import find_order_parameters
from phasescout.phases.protocol import Partition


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


def test_reruns_that_disagree_are_multistable_only_with_a_gap_between_them():
    outcome = {0: 0, 1: 1, 2: 2, 3: 3, 10: 0, 11: 0, 12: 1, 13: 2, 14: FAILED}
    repeats, ids = {10: 0, 11: 0, 12: 1, 13: 1, 14: 3, 15: 3}, np.array([0, 1, 2, 3, 10, 11, 12, 13])
    noisy = "the seed decides the phase at run 1, with no sign of separate states"
    assert [rerun_text(check) for check in check_phases(5, outcome, repeats, [], ids)] == [
        "2 of 2 reruns with other seeds agree",
        f"{noisy}; 1 of 2 reruns with other seeds gave this phase, 1 ended in phase 2",
        f"{noisy}; 0 of 2 reruns with other seeds gave this phase, 2 ended in phase 1",
        "0 of 1 reruns with other seeds agree, 1 failed",
        "not rerun",
    ]
    of_words = check_phases(5, outcome, repeats, [], ids, is_measured=False)
    assert [check.multistable for check in of_words[:3]] == [False, None, None]
    assert rerun_text(of_words[1]).startswith("the seed decides the phase at run 1, by noise or by separate")
    split = Family(np.array([1, 6, 7]), [np.array([1, 6]), np.array([7])], np.ones(1, bool), False)
    checks = check_phases(5, outcome, repeats, [split], ids)
    assert [check.multistable for check in checks] == [False, True, True, None, None]
    assert rerun_text(checks[1]).startswith(
        "multistable at run 1: its parameters lead to 2 different states; 1 of 2"
    )


def test_reruns_in_two_states_of_one_phase_are_not_said_to_agree():
    wells = Family(np.arange(3), [np.array([0, 1]), np.array([2])], np.ones(1, bool), False)
    (check,) = check_phases(1, {0: 0, 1: 0, 2: 0}, {1: 0, 2: 0}, [wells], np.arange(3))
    assert rerun_text(check) == (
        "multistable at run 0: its parameters lead to 2 different states; "
        "2 of 2 reruns with other seeds gave this phase"
    )


def test_a_phase_whose_own_reruns_agree_is_not_blamed_for_a_fickle_neighbour():
    checks = check_phases(2, {0: 0, 1: 1, 2: 0, 3: 0}, {2: 0, 3: 1}, [], np.arange(4))
    assert [check.rivals for check in checks] == [[], [0]]


def test_an_exemplar_is_typical_and_away_from_the_boundary():
    points = np.linspace(0, 1, 200)[:, None]
    labels = (points[:, 0] > 0.5).astype(int)
    behaviour = 10.0 * labels[:, None] + np.random.default_rng(0).normal(size=(200, 1))
    rows = exemplars(behaviour, labels, points)
    assert points[rows[0], 0] < 0.15 and points[rows[1], 0] > 0.85
    np.testing.assert_allclose(behaviour[rows, 0], [0, 10], atol=0.6)
