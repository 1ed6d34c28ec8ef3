"""Where nothing jumps or bends sharply, there is one phase."""

import numpy as np
import pytest
from landscapes import across, as_features, noisy, phases_of, scattered

from phasescout.phases.find import find_phases
from phasescout.space.axes import Choice
from phasescout.space.space import Space

SMOOTH = {
    "line": lambda u: u,
    "tanh": lambda u: np.tanh((u - 0.5) / 0.15) / 2,
    "exponential": lambda u: np.exp(-5 * u),
    "steep exponential": lambda u: np.exp(-10 * u),
    "bump": lambda u: np.exp(-(((u - 0.5) / 0.15) ** 2) / 2),
    "Hill": lambda u: u**4 / (0.4**4 + u**4),
    "softplus": lambda u: 0.16 * np.logaddexp(0, (u - 0.5) / 0.08),
    "wave": lambda u: np.sin(9 * u) / 2,
}
"""Each spans about 1."""

FEATURELESS = {
    "constant": lambda u, rng: np.ones_like(u),
    "rounding": lambda u, rng: 1 + 2e-16 * (u > 0.5),
    "noise": lambda u, rng: rng.standard_normal((len(u), 10)),
    "coin": lambda u, rng: rng.integers(0, 2, len(u)),
}


@pytest.mark.parametrize("noise", [0, 0.03])
@pytest.mark.parametrize("runs", [30, 300])
@pytest.mark.parametrize("name", SMOOTH)
def test_a_smooth_function(name, runs, noise, request):
    if (name, runs, noise) == ("steep exponential", 30, 0):
        request.applymarker(
            pytest.mark.xfail(reason="among few runs a steep slope can be split", strict=True)
        )
    counts = []
    for seed in range(3):
        points = scattered(runs, seed=seed)
        counts.append(phases_of(noisy(SMOOTH[name](across(points)), noise, seed), points).count)
    assert counts == [1, 1, 1]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", SMOOTH)
def test_noise_among_the_close_runs_of_one_knob(name, seed):
    points = scattered(600, 1, seed)
    assert phases_of(noisy(SMOOTH[name](points[:, 0]), 0.04, seed), points).count == 1


@pytest.mark.parametrize("runs", [30, 300])
@pytest.mark.parametrize("name", FEATURELESS)
def test_features_that_do_not_follow_the_knobs(name, runs):
    counts = []
    for rng in map(np.random.default_rng, range(3)):
        points = rng.random((runs, 2))
        counts.append(phases_of(FEATURELESS[name](points[:, 0], rng), points).count)
    assert counts == [1, 1, 1]


@pytest.mark.parametrize("trend", [np.positive, np.sqrt, np.reciprocal], ids=lambda trend: trend.__name__)
@pytest.mark.parametrize("highest", [5, 12])
@pytest.mark.parametrize("other_knobs", [{}, {"x": (0, 1)}], ids=["alone", "beside a real knob"])
def test_a_smooth_trend_over_whole_numbers(other_knobs, highest, trend):
    space = Space({"n": (1, highest, "int"), **other_knobs})
    points = space.snap(scattered(200, space.dimensions))
    knobs = [space.decode(point) for point in points]
    values = np.array([trend(float(each["n"])) + 0.1 * each.get("x", 0) for each in knobs])
    assert phases_of(values, points, space).count == 1


@pytest.mark.parametrize("noise", [0, 0.005])
def test_a_smooth_bend_beside_a_choice(noise):
    space = Space({"x": (0, 1), "y": (0, 1), "solver": Choice(["a", "b"])})
    points = space.snap(scattered(400, 3))
    bend = 0.2 * np.logaddexp(0, (across(points) - 0.5 - 0.01 * (points[:, 2] > 0.5)) / 0.1)
    assert find_phases(as_features(noisy(bend, noise)), points, space, learning_knobs=False).count == 1


def test_runs_piled_up_by_a_search():
    rng = np.random.default_rng(0)
    points = np.concatenate([rng.random((100, 1)), rng.normal([0.2, 0.8], 0.005, (300, 2)).reshape(-1, 1)])
    assert phases_of(points**2, points).count == 1


@pytest.mark.parametrize("runs", [0, 1, 2])
def test_too_few_runs_to_divide(runs):
    found = phases_of(scattered(runs, 3, seed=1), scattered(runs))
    assert found.labels.tolist() == [0] * runs
    assert len(found.behaviour) == runs
