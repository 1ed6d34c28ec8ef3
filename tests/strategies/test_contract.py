"""What `strategies.protocol` promises, asked of every strategy in the table."""

import numpy as np
import pytest
from toy import SQUARE

from phasescout import InputError, Study
from phasescout.features.table import feature_map
from phasescout.space.space import Space
from phasescout.store import hdf5
from phasescout.strategies.library import Library
from phasescout.strategies.table import STRATEGIES, strategy

pytestmark = pytest.mark.parametrize("name", STRATEGIES)

SPACES = {
    "line": Space({"a": (0, 1)}),
    "mixed": Space({"a": (1e-3, 1, "log"), "n": (1, 4, "int"), "wall": ["open", "closed"]}, "a * n < 1"),
    "discrete": Space({"wall": ["open", "closed"]}),
    "wide": Space({f"k{index}": (0, 1) for index in range(100)}),
}


def filled(space, runs, failing=0.1, pending=0.1):
    rng, library = np.random.default_rng(0), Library(space.dimensions)
    for run in library.add(space.sample(runs, rng)):
        luck = rng.random()
        if luck < failing:
            library.fail(run, "failed")
        elif luck >= failing + pending:
            library.complete(run, (library.points[run, 0] > 0.5) + 0.01 * rng.normal(size=3))
    return library


def made(name):
    return strategy(name, feature_map("vector"), seed=0)


def assert_allowed(points, space, count):
    assert points.shape == (count, space.dimensions)
    assert np.all((points >= 0) & (points <= 1))
    assert all(map(space.allows, points))


@pytest.mark.parametrize("space", SPACES.values(), ids=SPACES)
def test_proposals_are_allowed_points_and_leave_the_library_alone(name, space):
    library = filled(space, 300)
    before = [array.copy() for array in (library.points, library.features, library.status, library.accepted)]
    strategy = made(name)
    for count in (1, 37):
        assert_allowed(strategy.propose(library, space, count, np.random.default_rng(1)), space, count)
    np.testing.assert_equal([library.points, library.features, library.status, library.accepted], before)


@pytest.mark.parametrize(("runs", "failing", "pending"), [(0, 0, 0), (1, 0, 0), (60, 1, 0), (60, 0, 1)])
def test_there_need_be_no_good_runs(name, runs, failing, pending):
    space = Space(SQUARE)
    library = filled(space, runs, failing, pending)
    assert_allowed(made(name).propose(library, space, 5, np.random.default_rng(1)), space, 5)


@pytest.mark.parametrize("kept", [0, 1])
def test_steering_may_have_kept_next_to_nothing(name, kept):
    space = Space(SQUARE)
    library = filled(space, 300)
    library.accept_only(library.accepted[:kept])
    assert_allowed(made(name).propose(library, space, 5, np.random.default_rng(1)), space, 5)


def test_a_strategy_restored_from_a_file_continues_exactly(name, tmp_path):
    space, first = Space(SQUARE), made(name)
    library = filled(space, 300)
    for step in range(9):
        hdf5.write(tmp_path / "state.h5", "state", first.state(), settings={}, seed=0)
        second = made(name)
        second.restore(hdf5.read(tmp_path / "state.h5", "state").arrays)
        points = first.propose(library, space, 16, np.random.default_rng(step))
        np.testing.assert_array_equal(second.propose(library, space, 16, np.random.default_rng(step)), points)
        for run in library.add(points):
            library.complete(run, np.full(3, float(library.points[run, 0] > 0.5)) + 1e-5 * run)


def test_a_misspelt_name_lists_the_strategies(name):
    with pytest.raises(InputError, match=f"Choose one of .*{name}"):
        Study(SQUARE, strategy=f"{name}s")
