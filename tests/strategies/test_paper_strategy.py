"""The paper's strategy against Appendix B, and its nearest neighbours against scipy."""

import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.stats import ks_2samp

from phasescout.reducers.pca import PCA
from phasescout.reducers.table import REDUCERS, reducer
from phasescout.space.space import Space
from phasescout.strategies.latent_cloud import LatentCloud
from phasescout.strategies.library import Library
from phasescout.strategies.paper import PaperStrategy, mutate, training_subset

SQUARE = {"x": (0, 1), "y": (0, 1)}


def cornered(point):
    """All behaviours but one lie in the 4 % of the square next to the origin."""
    return point if point.max() < 0.2 else np.full(2, 0.2)


def search(strategy, library, runs, behaviour=cornered, accepts=lambda point: True):
    space = Space(SQUARE)
    while len(library) < runs:
        (point,) = points = strategy.propose(library, space, 1, np.random.default_rng(len(library)))
        library.complete(library.add(points)[0], behaviour(point), accepts(point))
    return library


@pytest.mark.parametrize("dimensions", [1, 2, 8])
def test_nearest_neighbours_are_scipys_however_the_cloud_grew(dimensions):
    rng, cloud = np.random.default_rng(0), LatentCloud()
    points = rng.normal(3, 1, (3000, dimensions))
    for part in np.split(points, [1, 2, 700, 701, 2500]):
        cloud.extend(part)
    goals = cloud.draw_goals(500, rng)
    np.testing.assert_array_equal(cloud.points, points)
    np.testing.assert_array_equal(cloud.nearest(goals), KDTree(points).query(goals)[1])
    shares = (goals - points.min(axis=0)) / np.ptp(points, axis=0)
    assert 0 <= shares.min() < 0.02
    assert 0.98 < shares.max() <= 1


@pytest.mark.parametrize(("unit", "offset"), [(1, 0), (1e-12, 0), (1, 1e9)])
def test_of_equal_points_the_first_is_nearest_in_any_units(unit, offset):
    points, cloud = offset + unit * np.random.default_rng(0).normal(size=(7, 4)), LatentCloud()
    for _ in range(31):
        cloud.extend(points)
    np.testing.assert_array_equal(cloud.nearest(points), np.arange(7))


@pytest.mark.parametrize("unit", [1e-30, 1, 1e30])
def test_goals_find_the_same_points_together_as_alone_among_near_twins(unit):
    rng, cloud = np.random.default_rng(0), LatentCloud()
    cloud.extend(unit * (np.tile(rng.normal(size=(600, 4)), (5, 1)) + 1e-8 * rng.normal(size=(3000, 4))))
    goals = cloud.draw_goals(500, rng)
    assert cloud.nearest(goals).tolist() == [cloud.nearest(goal[None]).item() for goal in goals]


def test_mutation_equals_redrawing_until_inside():
    rng, parent = np.random.default_rng(0), np.array([0.05, 0.9])
    ours = mutate(np.tile(parent, (3000, 1)), Space(SQUARE), 0.2, rng)
    tries = parent + rng.uniform(-0.2, 0.2, (6000, 2))
    papers = tries[((tries >= 0) & (tries <= 1)).all(axis=1)]
    assert ks_2samp(ours, papers).pvalue.min() > 0.01


@pytest.mark.parametrize("shape", [(2,), (50, 2)])
def test_mutation_keeps_to_a_constraint(shape):
    space = Space(SQUARE, lambda x, y: x > y + 0.15)
    children = mutate(np.full(shape, 0.5), space, 0.1, np.random.default_rng(0))
    assert children.shape == shape
    assert (children[..., 0] > children[..., 1] + 0.15).all()
    assert np.abs(children - 0.5).max() <= 0.1


def test_training_takes_half_the_newest_runs_and_half_older_ones():
    subset = training_subset(1000, 200, np.random.default_rng(0))
    assert len(set(subset)) == 200
    assert sorted(subset)[100:] == list(range(900, 1000))


def test_the_reducer_is_retrained_after_each_round_and_the_library_encoded_again():
    library, trained = Library(2), []

    class Watched(PCA):
        def fit(self, features, rng):
            trained.append((len(library), len(features)))
            super().fit(features, rng)

    strategy = PaperStrategy(Watched(2), seed_runs=30, round_runs=20, training_runs=40)
    latent = strategy.update(search(strategy, library, 95, behaviour=np.square))
    assert trained == [(30, 30), (50, 40), (70, 40), (90, 40)]
    np.testing.assert_array_equal(latent, strategy.reducer.encode(library.features))


def test_the_search_dwells_where_behaviours_vary():
    points = search(PaperStrategy(PCA(2), seed_runs=100), Library(2), 400).points[100:]
    assert (points.max(axis=1) < 0.2).mean() > 10 * 0.04


def test_only_accepted_runs_are_parents():
    strategy = PaperStrategy(PCA(2), seed_runs=10, reach=0.05)
    library = search(strategy, Library(2), 300, np.square, accepts=lambda point: point[0] < 0.3)
    library.fail(library.add(np.ones((2, 2)))[0], "and the other is pending")
    assert strategy.propose(library, Space(SQUARE), 200, np.random.default_rng(0))[:, 0].max() < 0.35


@pytest.mark.parametrize("method", REDUCERS)
@pytest.mark.parametrize("stop", [10, 40, 47])
def test_a_restored_search_goes_on_exactly(method, stop):
    def new():
        options = {"epochs": 5} if method == "vae" else {}
        return PaperStrategy(reducer(method, 2, **options), seed_runs=20, round_runs=20, training_runs=20)

    first, second = new(), new()
    library = search(first, Library(2), stop, np.square)
    second.restore(first.state())
    unbroken = search(new(), Library(2), 90, np.square)
    np.testing.assert_array_equal(search(second, library, 90, np.square).points, unbroken.points)
