"""What every ready map promises, on odd data and bad input."""

import numpy as np
import pytest
from runs import measured

from phasescout import Observation
from phasescout.base.errors import InputError
from phasescout.features.table import feature_map

pytestmark = pytest.mark.filterwarnings("error")

SHAPES = {
    "series": [(1,), (2,), (3, 2), (16,), (40, 3), (5000, 2), (60, 30)],
    "phases": [(1, 2), (2, 2), (4, 2), (500, 200)],
    "particles": [(1, 3, 2), (2, 3, 1), (4, 3, 2), (30, 150, 3)],
    "particles3d": [(2, 3, 3), (10, 20, 4)],
    "field": [(1, 8), (2, 8), (70, 9, 20), (3, 8, 8, 8)],
    "snapshots": [(1, 8), (5, 8, 9)],
    "image": [(8,), (8, 8, 4)],
    "vector": [(), (7,)],
}


def assert_readable(kind, runs):
    """Returns the names, which are the same for all the runs."""
    features, each = feature_map(kind), [measured(kind, run) for run in runs]
    names, vectors = list(each[0]), np.array([list(run.values()) for run in each])
    assert all(list(run) == names for run in each)
    assert np.isfinite(vectors).all()
    read = features.read(vectors, names)
    assert np.isfinite(read.values).all() and (read.noise >= 0).all()
    assert len(features.words(vectors, names)) == len(runs)
    return names


@pytest.mark.parametrize(("kind", "shape"), [(kind, shape) for kind in SHAPES for shape in SHAPES[kind]])
def test_odd_values_give_finite_features_under_the_same_names(kind, shape):
    noise = np.random.default_rng(0).standard_normal(shape)
    spike = np.uint8(noise == np.max(noise))
    runs = [np.zeros(shape), np.ones(shape, bool), noise, 1e-200 * noise, 1e200 * noise, spike]
    assert_readable(kind, [Observation(np.asarray(run)) for run in [*runs, np.float32(noise)]])


def test_odd_events():
    rng = np.random.default_rng(0)
    runs = [
        [],
        [1.0],
        [2.0] * 30,
        [[], [3.0]],
        *(scale * rng.random(50).cumsum() for scale in (1e-200, 1e200)),
    ]
    assert_readable("events", [*runs, rng.random((200, 5)) < 0.2])


@pytest.mark.parametrize(
    ("kind", "shapes"),
    [
        ("series", [(1, 2), (17, 2), (20_000, 2)]),
        ("phases", [(2, 2), (300, 150)]),
        ("particles", [(2, 3, 2), (60, 100, 3)]),
        ("field", [(1, 8), (40, 16, 16), (4, 8, 8, 8)]),
    ],
)
def test_the_names_do_not_depend_on_a_runs_size(kind, shapes):
    rng = np.random.default_rng(0)
    names = assert_readable(kind, [Observation(rng.normal(size=shape)) for shape in shapes])
    assert feature_map(kind).names(len(names)) == names


@pytest.mark.parametrize(
    ("kind", "observation", "cause"),
    [
        ("series", np.zeros((3, 500)), "time first"),
        ("series", np.zeros((50, 4, 4)), "has shape"),
        ("series", "text", "numbers"),
        ("phases", np.zeros((50, 1)), "oscillators"),
        ("phases", np.ones((50, 5), complex), "real numbers"),
        ("particles", np.zeros((10, 10, 5)), "has shape"),
        ("vector", [], "has shape"),
        ("spectrum", [1.0], "Give one of"),
    ],
)
def test_bad_input_names_its_cause(kind, observation, cause):
    with pytest.raises(InputError, match=cause):
        feature_map(kind)(observation)


def test_the_users_function_may_take_any_object():
    features = feature_map(lambda record: [record["height"], 2])
    assert features.kind == "custom"
    assert features({"height": 1.5}).tolist() == [1.5, 2]
    assert feature_map(features) is features
