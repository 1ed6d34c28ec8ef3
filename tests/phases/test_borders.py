"""Each kind of border is found, and lies where its closed form puts it."""

from dataclasses import replace

import numpy as np
import pytest
from landscapes import across, as_features, assert_matches, cube, noisy, phases_of, scattered

from phasescout.phases.find import find_phases
from phasescout.phases.placing import moved_to_onsets
from phasescout.phases.protocol import Border, Kind, Partition
from phasescout.space.axes import Choice
from phasescout.space.space import Space

BORDER = 0.4
CONTINUOUS = {
    "square-root onset": lambda u: np.sqrt(np.maximum(u, 0)),
    "hinge": lambda u: np.maximum(u, 0),
    "gap that closes and opens": np.abs,
}
"""Of the signed distance from the border."""
SPACING = 300**-0.5
"""Between neighbouring runs. A border that nothing jumps across can be placed no better under noise."""

seeds = pytest.mark.parametrize("seed", range(3))


def assert_divided_at_zero(labels, distance, within):
    """There are two phases, and no run farther than `within` from the border is on the wrong side."""
    assert labels.max() == 1, np.bincount(labels).tolist()
    clear = np.abs(distance) > within
    assert_matches(labels[clear], distance[clear] > 0)


@seeds
@pytest.mark.parametrize("noise", [0, 0.05])
def test_a_jump(noise, seed):
    points = scattered(seed=seed)
    beyond = across(points) > BORDER
    found = phases_of(noisy(beyond + 0.2 * points[:, 1], noise, seed), points)
    assert_matches(found.labels, beyond)


@seeds
@pytest.mark.parametrize("noise", [0, 0.05])
def test_a_jump_is_called_one(noise, seed):
    points = scattered(seed=seed)
    found = phases_of(noisy((across(points) > BORDER) + 0.2 * points[:, 1], noise, seed), points)
    assert found.partition.borders[0, 1].kind == "jump"


@seeds
@pytest.mark.parametrize(
    ("name", "noise"),
    [
        *((name, 0) for name in CONTINUOUS),
        ("square-root onset", 0.01),
        ("gap that closes and opens", 0.01),
    ],
)
def test_a_continuous_transition(name, noise, seed):
    points = scattered(seed=seed)
    distance = across(points) - BORDER
    found = phases_of(noisy(CONTINUOUS[name](distance), noise, seed), points)
    assert_divided_at_zero(found.labels, distance, SPACING if noise else SPACING / 2)


@seeds
@pytest.mark.parametrize("rounding", [0, 0.005])
def test_a_linear_onset_under_noise_is_suspected_and_then_found(rounding, seed):
    def found_among(runs):
        points = scattered(runs, seed=seed)
        distance = across(points) - BORDER
        return phases_of(noisy((distance + np.hypot(distance, rounding)) / 2, 0.01, seed), points), distance

    few, _ = found_among(300)
    assert few.count == 2 or few.partition.suspects
    many, distance = found_among(1000)
    assert_divided_at_zero(many.labels, distance, SPACING / 2)
    assert many.partition.borders[0, 1].kind == "continuous"


@seeds
def test_a_root_is_continuous_although_it_is_steep(seed):
    points = scattered(600, seed=seed)
    found = phases_of(np.maximum(across(points) - BORDER, 0) ** 0.4, points)
    assert found.partition.borders[0, 1].kind == "continuous"


@seeds
def test_a_kink_beside_a_corner_where_the_feature_vanishes(seed):
    """A ready map's feature. It reaches zero, but not at the kink, which is therefore no fold."""
    points = scattered(seed=seed)
    features = as_features(np.minimum(points[:, 0], 0.5 + 0.3 * points[:, 1]))
    found = find_phases(replace(features, noise=features.noise + 1e-4), points, cube(2))
    assert_divided_at_zero(found.labels, points[:, 0] - 0.5 - 0.3 * points[:, 1], SPACING)


@seeds
@pytest.mark.parametrize("slope", [(2, 0), (0, 2), (2, 2)], ids=["across", "along", "oblique"])
def test_a_small_jump_on_a_long_slope(slope, seed):
    points = scattered(seed=seed)
    distance = points[:, 0] - BORDER
    found = phases_of(0.3 * (distance > 0) + points @ slope, points)
    assert_divided_at_zero(found.labels, distance, SPACING / 2)


@seeds
@pytest.mark.parametrize("values", [4, 10])
def test_each_value_of_a_count_is_a_phase(values, seed):
    points = scattered(seed=seed)
    count = np.floor(values * points[:, 0])
    assert_matches(phases_of(count, points).labels, count)


@seeds
def test_no_run_in_the_tail_of_a_noisy_plateau_is_cut_off(seed):
    points = scattered(96, seed=seed)
    found = phases_of(noisy(points[:, :1] > [0.4, 0.75], 0.01, seed), points)
    assert_matches(found.labels, np.digitize(points[:, 0], [0.4, 0.75]))


@seeds
@pytest.mark.parametrize("noise", [0, 0.01])
def test_mirror_twins_are_one_phase(noise, seed):
    """Landau's magnet, in a field too weak to do more than choose the sign."""
    points = scattered(seed=seed)
    cooling, field = 0.6 - points[:, 0], points[:, 1] - 0.5
    magnetisation = np.sign(field) * np.sqrt(np.maximum(cooling, 0))
    assert_divided_at_zero(phases_of(noisy(magnetisation, noise, seed), points).labels, cooling, SPACING)


@seeds
def test_signs_that_a_knob_chooses_across_another_phase_are_two_phases(seed):
    points = scattered(seed=seed)
    coupling = points[:, 0] - 0.5
    order = np.sign(coupling) * np.sqrt(np.maximum(np.abs(coupling) - 0.15, 0))
    assert_matches(phases_of(order, points).labels, np.sign(order), misplaced=0.02)


@seeds
def test_a_gap_that_closes_along_a_winding_border(seed):
    points = scattered(600, seed=seed)
    distance = points[:, 1] - 0.5 - 0.3 * np.sin(2 * np.pi * points[:, 0])
    assert_divided_at_zero(phases_of(np.abs(distance), points).labels, distance, SPACING)


@pytest.mark.parametrize("sign", [1, -1])
def test_each_step_of_a_checkerboard_is_called_a_jump(sign):
    points = scattered()
    found = phases_of(np.column_stack([sign * (points[:, 0] > 0.4), points[:, 1] > 0.7]), points)
    assert {border.kind for border in found.partition.borders.values()} == {"jump"}


def test_many_runs_settle_a_border_that_a_sample_of_them_would_not():
    points = scattered(20_000, dimensions=4)
    found = phases_of(points.sum(axis=1) > 2, points)
    assert found.partition.borders[0, 1].is_settled


@seeds
def test_mirror_twins_that_chance_chooses_are_one_phase(seed):
    points, sign = np.hsplit(scattered(dimensions=3, seed=seed), [2])
    cooling = 0.6 - points[:, 0]
    magnetisation = np.sign(sign[:, 0] - 0.5) * np.sqrt(np.maximum(cooling, 0))
    assert_divided_at_zero(phases_of(magnetisation, points).labels, cooling, SPACING)


@pytest.mark.parametrize("knob", [(1, 8, "int"), Choice(["a", "b", "c", "d"])], ids=["whole", "choice"])
def test_a_jump_along_a_discrete_knob(knob):
    space = Space({"knob": knob, "x": (0, 1)})
    points = space.snap(scattered())
    beyond = points[:, 0] > 0.5
    assert_matches(phases_of(beyond + 0.1 * points[:, 1], points, space).labels, beyond)


@pytest.mark.parametrize("runs", [300, 20_000])
def test_every_run_gets_its_phase_and_the_largest_phase_comes_first(runs):
    points = scattered(runs)
    level = np.digitize(points[:, 0], [0.5, 0.85])
    assert (phases_of(-level + 0.1 * points[:, 1], points).labels == level).all()


def test_a_border_names_its_order_parameter_and_the_runs_that_face_each_other():
    points = scattered()
    beyond = across(points) > BORDER
    values = np.column_stack([points[:, 1], noisy(beyond, 0.02), noisy(np.zeros(len(points)), 1, seed=1)])
    border = phases_of(values, points).partition.borders[0, 1]
    assert np.flatnonzero(border.weights).tolist() == [1]
    assert len(border.crossings)
    assert (beyond[border.crossings].sum(axis=1) == 1).all()


def test_another_finder_can_take_the_place_of_ours():
    def halves(places, values, noise, trust, regimes):
        return Partition((values[:, 0] > np.median(values)).astype(int), {}, [])

    points = scattered()
    found = find_phases(as_features(points[:, 0]), points, cube(2), finder=halves)
    assert np.bincount(found.labels).tolist() == [150, 150]


def test_the_users_regimes_divide_where_no_feature_does():
    points = scattered()
    regimes = (points[:, 1] > 0.7).astype(int)
    features = replace(as_features(points[:, 0]), regimes=regimes)
    assert_matches(find_phases(features, points, cube(2)).labels, regimes)


def test_no_phase_is_emptied_by_moving_its_borders():
    places = np.linspace(0, 1, 101)[:, None]
    labels = np.digitize(places[:, 0], [0.455, 0.545])
    # Each neighbour's order parameter has left its level in the nearer part of the thin phase.
    values = np.hstack([places < 0.505, places > 0.495]).astype(float)
    borders = {
        pair: Border(weights, Kind.CONTINUOUS, np.empty((0, 2), int), True)
        for pair, weights in zip([(0, 1), (1, 2)], np.eye(2), strict=True)
    }
    assert set(moved_to_onsets(labels, places, values, 0 * values, borders)) == {0, 1, 2}
