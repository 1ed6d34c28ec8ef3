"""The scout on landscapes whose phases are known by construction."""

import numpy as np
import pytest
from landscapes import cube

from phasescout.base.arrays import stream
from phasescout.features.protocol import Entry, FeatureMap
from phasescout.space.axes import Choice
from phasescout.space.space import Space
from phasescout.strategies.library import Library
from phasescout.strategies.scout import ScoutStrategy
from phasescout.strategies.scouting.tactics import Tactics


class Named(FeatureMap):
    """The one feature is the regime's number."""

    kind = "custom"

    def __call__(self, observation):
        return np.array([observation], float)

    def entries(self, size):
        return [Entry("regime")]

    def regimes(self, features):
        return features[:, 0].astype(str)


def strip(point):
    """Two wide phases, with one that fills 1 % of the space between them."""
    return np.digitize(point[0] + 0.3 * point[1], [0.6, 0.61])


def advance(scout, library, space, regime, count, seed=0, accept=lambda phase: True):
    for run in library.add(scout.propose(library, space, count, stream(seed, len(library)))):
        phase = regime(library.points[run])
        if phase is None:
            library.fail(run, "diverged")
        else:
            library.complete(run, np.array([phase], float), accept(phase))


def search(space, regime, budget, **options):
    scout, library = ScoutStrategy(Named()), Library(space.dimensions)
    while len(library) < budget:
        advance(scout, library, space, regime, scout.batch, **options)
    return library


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("dimensions", [2, 20])
def test_a_narrow_phase_gets_far_more_than_its_volume(dimensions, seed):
    library = search(cube(dimensions), strip, 400, seed=seed)
    assert np.mean(library.features[:, 0] == 1) > 0.1


def test_it_moves_away_from_failures():
    library = search(cube(2), lambda point: None if point[0] > 0.4 else point[1] > 0.5, 300)
    assert np.isnan(library.features[100:, 0]).mean() < 0.2


def test_it_keeps_exploring_while_every_run_fails():
    library = search(cube(2), lambda point: None, 64)
    assert np.histogram2d(*library.points.T, bins=3, range=[(0, 1)] * 2)[0].min() >= 3


def test_a_phase_that_steering_rejects_is_not_served():
    library = search(cube(2), lambda point: int(3 * point[0]), 300, accept=lambda phase: phase == 2)
    assert np.mean(library.features[50:, 0] == 2) > 0.7


def test_a_fluke_is_given_up():
    runs = iter(range(10_000))
    library = search(cube(2), lambda point: next(runs) == 5, 600)
    assert np.mean(np.linalg.norm(library.points[400:] - library.points[5], axis=1) < 0.02) < 0.25


def test_constraints_whole_numbers_and_choices():
    ranges = {"x": (0, 1), "n": (1, 6, "int"), "kind": Choice(["a", "b", "c", "d"])}
    space = Space(ranges, lambda x, n: x * n < 2)
    library = search(space, lambda point: point[0] < 0.1 and point[2] > 0.75, 240)
    assert all(space.allows(point) for point in library.points)
    assert len({tuple(space.decode(point).values()) for point in library.points}) == len(library)
    assert library.features[:, 0].mean() > 0.2


def test_a_small_grid_is_covered_before_much_is_repeated():
    space = Space({"n": (1, 8, "int"), "m": (1, 8, "int")})
    library = search(space, lambda point: point[0] > 0.5, 96)
    assert len(np.unique(space.snap(library.points[:48]), axis=0)) == 48


@pytest.mark.parametrize("dimensions", [1, 100])
def test_pending_runs_are_not_proposed_again(dimensions):
    space, scout = cube(dimensions), ScoutStrategy(Named())
    library = search(space, lambda point: point[0] > 0.8, 48)
    for _ in range(3):
        library.add(scout.propose(library, space, 20, stream(0, "the same draws")))
    assert len(np.unique(library.points, axis=0)) == len(library)
    assert ((library.points >= 0) & (library.points <= 1)).all()


def test_it_continues_exactly_from_its_state(monkeypatch):
    monkeypatch.setattr("phasescout.strategies.scout.IN_VIEW", 90)
    space, steady = cube(4), ScoutStrategy(Named())
    one, other, state = Library(4), Library(4), {}
    for count in [1, 7, 3, 2] * 15:
        advance(steady, one, space, strip, count)
        restarted = ScoutStrategy(Named())
        restarted.restore(state)
        advance(restarted, other, space, strip, count)
        state = restarted.state()
    assert (one.points == other.points).all()


def test_a_phase_with_no_room_left_passes_its_turns_on():
    """One phase is a single setting, so no new run can join it. Its turns must not go to exploring."""
    space, rng = cube(1), np.random.default_rng(0)
    library = Library(1)
    for run in library.add(np.append(rng.random(200), 0.9 + 1e-9 * np.arange(-5, 6))[:, None]):
        (place,) = library.points[run]
        library.complete(run, np.array([2.0 if place == 0.9 else abs(place - 0.3) < 0.02], float), True)
    scout = ScoutStrategy(Named(), tactics=Tactics(exploring=0, probing=0, settling=0, refining=0))
    assert np.mean(np.abs(scout.propose(library, space, 40, rng) - 0.3) < 0.03) > 0.5
