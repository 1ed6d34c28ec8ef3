"""Oscillators, particles and events: known states, closed forms and invariances."""

import numpy as np
import pytest
from runs import assert_same_features, measured, words
from scipy import special
from scipy.spatial import KDTree

from phasescout import Observation
from phasescout.systems import swarmalators

TIME = np.arange(100)[:, None]
BY_ORDER = 0.005
"""A mean over units weighs the first and the last less, as one over time does."""


def oscillator_states(count):
    rng = np.random.default_rng(0)
    half, index = np.arange(count) < count / 2, np.arange(count)
    free = rng.uniform(0, 7, count) + rng.uniform(1, 3, count) * TIME
    return {
        "synchronised": 0.3 * TIME + np.zeros(count),
        **{f"{each} clusters": 0.3 * TIME + 2 * np.pi / each * (index % each) for each in (2, 3, 4)},
        "clusters at fixed angles": 0.3 * TIME + 1.0 * half,
        "clusters that move against each other": 0.3 * TIME * half,
        "chimera": np.where(half, 0.3 * TIME, free),
        "partly synchronised": rng.vonmises(0, 2, (100, count)),
        "locked but spread out": 0.3 * TIME + index * 2 * np.pi / count,
        "incoherent": free,
    }


@pytest.mark.parametrize("count", [36, 600])
def test_oscillator_states(count):
    states = oscillator_states(count)
    assert [words("phases", run) for run in states.values()] == list(states)


def test_order_parameters_of_a_von_mises_distribution():
    run = measured("phases", np.random.default_rng(0).vonmises(1, 3, (100, 2000)))
    assert run["coherence"] == pytest.approx(special.iv(1, 3) / special.iv(0, 3), abs=0.005)
    assert run["2-cluster order"] == pytest.approx(special.iv(2, 3) / special.iv(0, 3), abs=0.005)


def test_oscillators_order_frame_and_wrapping_show_only_in_their_own_features():
    phases = oscillator_states(40)["chimera"]
    assert_same_features("phases", phases, (phases + 2) % (2 * np.pi))
    changed = 1.7 * TIME - np.random.default_rng(1).permutation(phases, axis=1)
    seeing = (
        "order of a twist",
        "sine of the advance",
        "cosine of the advance",
        "order of neighbours",
        "agreement of",
    )
    assert_same_features("phases", phases, changed, but=seeing, tolerance=BY_ORDER)


@pytest.mark.parametrize("sizes", [(30, 10), (20, 14, 6)])
def test_unequal_clusters_are_counted(sizes):
    group = np.repeat(np.arange(len(sizes)), sizes)
    jitter = np.random.default_rng(0).normal(0, 0.005, (100, 40, 2))
    runs = {
        "phases": 0.3 * TIME + 1.3 * group + jitter[..., 0],
        "series": group + jitter[..., 0],
        "particles": group[:, None] ** np.array([1, 2]) + jitter,
    }
    assert {measured(kind, run)["number of clusters"] for kind, run in runs.items()} == {len(sizes)}


@pytest.mark.parametrize("twists", [2, -3])
def test_twists_are_counted_in_either_sense(twists):
    phases = np.random.default_rng(0).vonmises(0.3 * TIME + 2 * np.pi * twists * np.arange(64) / 64, 5)
    assert measured("phases", phases)["twists"] == abs(twists)


def test_waves_of_density_show_in_frames_too_far_apart_to_reveal_the_box():
    """The first Fourier coefficient of a von Mises distribution, and that of an ideal gas."""
    rng, wave = np.random.default_rng(0), "longest wave of density"
    clump, gas = (measured("particles", rng.vonmises(0, each, (40, 400, 2)))[wave] for each in (1, 1e-9))
    assert clump == pytest.approx(special.iv(1, 1) / special.iv(0, 1), abs=0.02)
    assert gas == pytest.approx(400**-0.5, abs=0.02)


def test_the_five_published_swarmalator_states():
    landmarks = {
        (0.1, 1): "aligned",
        (0.1, -1): "disordered",
        (1, 0): "static wave around the centre",
        (1, -0.1): "wave around the centre that quivers in place",
        (1, -0.75): "active wave around the centre",
    }
    rng = np.random.default_rng(0)
    assert {point: words("particles", swarmalators.simulate(*point, rng)) for point in landmarks} == landmarks


def moving(headings, speed=0.05):
    start = np.random.default_rng(1).uniform(0, 10, (len(headings), 2))
    return start + speed * np.c_[np.cos(headings), np.sin(headings)] * TIME[..., None]


@pytest.mark.parametrize("count", [60, 600])
def test_particles_without_angles_are_judged_by_their_motion(count):
    rng = np.random.default_rng(0)
    gas = rng.uniform(0, 2 * np.pi, count)
    ring = rng.uniform(1, 2, count) * np.exp(1j * (gas + TIME * rng.uniform(0.1, 0.2, count)))
    states = {
        "aligned": moving(rng.normal(0.4, 0.1, count)),
        "nematic": moving(np.pi * (np.arange(count) % 2) + 0.3) % 10,
        "disordered": moving(gas, 1.0) % 10,
        "milling": np.stack([ring.real, ring.imag], axis=-1),
        "at rest": moving(gas, 0.0),
    }
    assert [words("particles", run) for run in states.values()] == list(states)


def test_a_periodic_box_leaves_a_flock_its_alignment():
    headings = np.random.default_rng(0).normal(0.4, 0.3, 50)
    for run in (moving(headings, 1.0) % 10, Observation(moving(headings, 4.0) % 10, box=10)):
        assert measured("particles", run)["alignment"] == pytest.approx(
            abs(np.exp(1j * headings).mean()), 1e-3
        )


@pytest.mark.parametrize(("kind", "dimensions"), [("particles", 2), ("particles3d", 3)])
@pytest.mark.parametrize("box", [None, 10.0])
def test_neighbours_are_those_of_a_tree(kind, dimensions, box):
    places = np.random.default_rng(0).uniform(0, 10, (80, dimensions))
    reach = KDTree(places, boxsize=box).query(places, 7)[0][:, 1:].mean(axis=1)
    run = measured(kind, Observation(np.stack([places] * 8), box=box))
    assert run["clumping"] == pytest.approx(reach.std() / reach.mean())


@pytest.mark.parametrize("heading", [(1, 0, 0), (0, 0, 1), (1, -1, 2)])
def test_a_flock_in_space_is_aligned_whichever_way_it_flies(heading):
    rng = np.random.default_rng(0)
    start, scatter = rng.random((50, 3)), rng.normal(size=(50, 3))
    assert words("particles3d", start + (heading + 0.1 * scatter) * TIME[..., None]) == "aligned"
    assert words("particles3d", start + rng.normal(size=(100, 50, 3)).cumsum(axis=0)) == "disordered"


@pytest.mark.parametrize("coordinates", [2, 3])
def test_particles_order_place_direction_and_units_do_not_matter(coordinates):
    rng = np.random.default_rng(0)
    film = swarmalators.simulate(1, -0.75, rng, particles=60).astype(float)
    changed = rng.permutation(film, axis=1)
    changed[..., :2] = 40 * changed[..., :2] @ [[0.6, 0.8], [0.8, -0.6]] + [100, -7]
    changed[..., 2] += 2
    assert_same_features(
        "particles",
        film[..., :coordinates],
        changed[..., :coordinates],
        but=("radius", "longest wave"),
        tolerance=BY_ORDER,
    )


def trains(count, duration):
    rng = np.random.default_rng(0)
    clock = np.arange(0.5, duration)
    return {
        "silent": [[0.1]] * count,
        "regular": [clock + (unit + 0.5) / count - 0.5 for unit in range(count)],
        "regular, synchronous": [clock + rng.normal(0, 0.002, len(clock)) for _ in range(count)],
        "irregular": [np.sort(rng.uniform(0, duration, duration)) for _ in range(count)],
    }


@pytest.mark.parametrize(("count", "duration"), [(10, 200), (100, 80)])
def test_words_for_spike_trains(count, duration):
    states = trains(count, duration)
    assert [words("events", Observation(run, span=(0, duration))) for run in states.values()] == list(states)


def test_a_pattern_of_intervals_is_counted():
    assert words("events", np.cumsum([1, 1, 6] * 40) * 0.1) == "a pattern of 3 intervals"


def test_a_poisson_process_has_its_rate_and_a_variation_and_fano_factor_of_one():
    rng = np.random.default_rng(0)
    run = measured("events", rng.exponential(0.2, 1000).cumsum())
    assert run["rate"] == pytest.approx(5, rel=0.15)
    assert run["variation of intervals"] == pytest.approx(1, abs=0.15)
    assert run["octaves of Fano factor within one interval"] == pytest.approx(0, abs=0.5)


def test_a_stage_that_passes_on_half_its_events_differs_in_rate_from_the_one_before():
    first = np.sort(np.random.default_rng(0).uniform(0, 1000, 6000))
    run = measured("events", [first, first[::2], first[::2]])
    assert run["difference in rate, 1st to 2nd group of units"] == pytest.approx(
        (1 - 1 / 2) / (2 / 3), abs=0.05
    )
    assert run["difference in rate, 2nd to 3rd group of units"] == 0


def test_particles_that_have_merged_keep_a_finite_speed():
    paths = np.zeros((20, 30, 2)) + np.linspace(0, 1, 20)[:, None, None]
    assert measured("particles", paths)["speed"] < 1e6
