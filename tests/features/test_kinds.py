"""Oscillators, particles, fields, images and vectors: known states, invariances, and bad input."""

import numpy as np
import pytest

from phasescout.base.errors import InputError
from phasescout.features.table import feature_map
from phasescout.phases.find import embed, find_phases
from phasescout.systems import gray_scott, swarmalators

TIME = np.arange(100)[:, None]
Y, X = np.mgrid[:64, :64] * 2 * np.pi / 64
STRIPES = np.cos(5 * X)
SPOTS = np.cos(6 * X) + np.cos(3 * X + 5 * Y) + np.cos(3 * X - 5 * Y)


def regimes_of(kind, runs):
    features = feature_map(kind)
    return features.regimes(np.array([features(run) for run in runs])).tolist()


def oscillator_states():
    rng = np.random.default_rng(0)
    half = np.arange(32) < 16
    free = rng.uniform(0, 7, 32) + rng.uniform(1, 3, 32) * TIME
    return {
        "synchronised": 0.3 * TIME + np.zeros(32),
        "clusters at fixed angles": 0.3 * TIME + np.pi * half,
        "clusters that move against each other": 0.3 * TIME * half,
        "chimera, steady": np.where(half, 0.3 * TIME, free),
        "locked but spread out": 0.3 * TIME + np.arange(32) * 2 * np.pi / 32,
        "incoherent": free,
    }


def test_oscillator_states():
    states = oscillator_states()
    assert regimes_of("phases", states.values()) == list(states)


def test_oscillators_order_frame_mirror_and_wrapping_do_not_matter():
    features, phases = feature_map("phases"), oscillator_states()["chimera, steady"]
    changed = (1.7 * TIME - np.random.default_rng(1).permutation(phases, axis=1)) % (2 * np.pi)
    np.testing.assert_allclose(features(changed), features(phases), atol=1e-6)


def test_the_five_published_swarmalator_states_are_five_phases():
    landmarks = np.array([(0.1, 1), (0.1, -1), (1, 0), (1, -0.1), (1, -0.75)])
    rng, features = np.random.default_rng(0), feature_map("particles")
    runs = np.array([features(swarmalators.simulate(J, K, rng)) for J, K in np.repeat(landmarks, 2, axis=0)])
    phases = find_phases(runs, np.repeat((landmarks + 1) / 2, 2, axis=0), features)
    assert len(set(phases)) == 5
    assert (phases[::2] == phases[1::2]).all()


@pytest.mark.parametrize("coordinates", [2, 3])
def test_particles_order_place_direction_and_units_do_not_matter(coordinates):
    rng, features = np.random.default_rng(0), feature_map("particles")
    film = swarmalators.simulate(1, -0.75, rng).astype(float)
    changed = rng.permutation(film, axis=1)
    changed[..., :2] = 40 * changed[..., :2] @ [[0.6, 0.8], [0.8, -0.6]] + [100, -7]
    changed[..., 2] += 2
    np.testing.assert_allclose(
        features(changed[..., :coordinates]), features(film[..., :coordinates]), atol=1e-6
    )


def test_a_flock_without_angles_is_aligned_by_its_velocities():
    rng = np.random.default_rng(0)
    start = rng.random((50, 2))
    flock, gas = start + 0.1 * TIME[..., None], start + rng.normal(0, 0.05, (100, 50, 2)).cumsum(axis=0)
    assert regimes_of("particles", [flock, gas]) == ["aligned", "disordered"]


def test_gray_scott_spots_stripes_and_uniform_states_are_told_apart():
    rng = np.random.default_rng(0)
    runs = [
        gray_scott.simulate(F, k, rng) for F, k in [(0.03, 0.062), (0.029, 0.057), (0.06, 0.04), (0.02, 0.07)]
    ]
    assert regimes_of("field", runs) == ["spots", "stripes", "uniform", "uniform"]


def test_images_of_known_patterns():
    noise = np.random.default_rng(0).normal(0, 0.2, (64, 64))
    images = [SPOTS + noise, -SPOTS, STRIPES + noise, noise, np.dstack([STRIPES] * 3)]
    assert regimes_of("image", images) == ["spots", "holes", "stripes", "uniform", "stripes"]
    features = feature_map("image")
    assert "wavelength in cells = 12.8" in features.describe(features(STRIPES)[None])


def test_a_patterns_place_direction_and_units_do_not_matter():
    features = feature_map("image")
    changed = 1e6 * np.rot90(np.roll(SPOTS, (9, 20), (0, 1))) + 5e6
    shape = [entry.scale not in (None, np.inf) for entry in features.entries(len(features(SPOTS)))]
    np.testing.assert_allclose(features(changed)[shape], features(SPOTS)[shape], atol=0.1)


def test_fields_in_one_dimension():
    x = X[0]
    still, dying = np.cos(4 * x) + 0 * TIME, np.cos(4 * x) * np.exp(-TIME / 20)
    runs = [still, np.cos(4 * x - TIME / 3), dying, np.sin(TIME / 2) + 0 * x]
    assert regimes_of("field", runs) == [
        "stationary pattern",
        "moving pattern",
        "uniform",
        "uniform, oscillating",
    ]


SHAPES = {
    "series": [(16,), (40, 3), (5000, 2)],
    "phases": [(4, 2), (500, 200)],
    "particles": [(4, 3, 2), (60, 300, 3)],
    "field": [(2, 8), (70, 9, 20)],
    "image": [(8,), (8, 8, 4)],
    "vector": [(), (7,)],
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", SHAPES)
def test_every_map_keeps_the_contract_on_odd_data(kind):
    rng, features = np.random.default_rng(0), feature_map(kind)
    for shape in SHAPES[kind]:
        noise = rng.standard_normal(shape)
        spike = (noise == np.max(noise)).astype(np.uint8)
        runs = [np.zeros(shape), np.ones(shape, bool), noise, 1e-200 * noise, 1e200 * noise, spike]
        vectors = np.array([features(run) for run in [*runs, np.float32(noise), np.zeros(shape, np.float32)]])
        assert np.isfinite(vectors).all()
        assert len(set(features.names(vectors.shape[1]))) == vectors.shape[1]
        assert np.isfinite(embed(vectors, features)).all()
        assert len(find_phases(vectors, rng.random((len(vectors), 2)), features)) == len(vectors)
        assert all(features.describe(vector[None], vectors) for vector in vectors)


@pytest.mark.parametrize(
    ("kind", "observation", "cause"),
    [
        ("series", np.zeros((3, 500)), "time first"),
        ("series", np.zeros((50, 4, 4)), "has shape"),
        ("series", "text", "needs numbers"),
        ("series", [1.0] * 20 + [np.nan], "NaN"),
        ("phases", np.zeros((50, 1)), "two oscillators"),
        ("phases", np.ones((50, 5), complex), "real numbers"),
        ("particles", np.zeros((10, 10, 5)), "2 or 3"),
        ("field", np.zeros((10, 64, 2)), "one species"),
        ("image", np.zeros((10, 64, 64)), "film"),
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
