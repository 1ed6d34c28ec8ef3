"""The four models against theory and DOP853, and the paper's image against numpy's histogram."""

import subprocess
import sys

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.special import ive
from scipy.stats import norm

from phasescout.base.errors import InputError
from phasescout.benchmarks.speed import recipe
from phasescout.benchmarks.speed.accuracy import accuracy_row, draw_cases
from phasescout.features.phase_image import phase_image
from phasescout.systems.coherence import coherence, population_coherence
from phasescout.systems.oscillator_model import Start
from phasescout.systems.table import OSCILLATOR_MODELS, model
from phasescout.systems.uniform import CRITICAL_COUPLING, FREQUENCY_SPREAD

LATE = np.linspace(562.5, 750, 200)


@pytest.mark.parametrize("name", OSCILLATOR_MODELS)
def test_images_equal_those_of_dop853(name):
    row = accuracy_row(name, 12)
    assert row["chaotic"] <= 1
    assert row["agreement"] >= 0.97


def test_the_reference_and_the_papers_recipe_solve_the_same_equations():
    (case,) = draw_cases("three_population", 1)
    np.testing.assert_allclose(recipe.solve(case)[0], case.solve(1e-10), atol=1e-2)


def infinite_coherence(coupling):
    """Kuramoto's self-consistency condition; for normal frequencies its integral is two Bessel functions."""

    def excess(r):
        x = (coupling * r / (2 * FREQUENCY_SPREAD)) ** 2
        return coupling * np.sqrt(np.pi / 8) / FREQUENCY_SPREAD * (ive(0, x) + ive(1, x)) - 1

    return brentq(excess, 0, 1) if excess(0) > 0 else 0


@pytest.mark.parametrize("multiple", [0.5, 0.85, 1.15, 1.5, 3])
def test_the_uniform_models_transition_follows_the_infinite_theory(multiple):
    size, coupling = 4000, multiple * CRITICAL_COUPLING
    uniform = model("uniform", size)
    phases = uniform.draw_start(np.random.default_rng(0)).phases
    start = Start(phases, norm.ppf((np.arange(size) + 0.5) / size, scale=FREQUENCY_SPREAD))
    measured = coherence(uniform.simulate({"K": coupling}, start, LATE)).mean()
    assert measured == pytest.approx(infinite_coherence(coupling), abs=0.05 if multiple < 1 else 0.005)


@pytest.mark.parametrize(("disparity", "breathes"), [(0.2, False), (0.35, True)])
def test_chimeras_stand_and_breathe_where_abrams_et_al_found(disparity, breathes):
    size, mean_field = 64, 0.7 * np.exp(0.2j)
    even = np.exp(2j * np.pi * np.arange(size) / size)
    poisson = np.angle((even + mean_field) / (1 + mean_field.conjugate() * even))
    start = Start(np.concatenate([np.zeros(size), poisson]), np.zeros(2 * size))
    phases = model("chimera", size).simulate({"A": disparity, "beta": 0.1}, start, LATE + 1500)
    locked, drifting = population_coherence(phases, 2).T
    np.testing.assert_allclose(locked, 1)
    assert drifting.mean() < 0.9
    assert np.ptp(drifting) > 0.2 if breathes else np.ptp(drifting) < 0.02


@pytest.mark.parametrize(("name", "pull"), [("three_population", "K12"), ("ten_population", "K1_2")])
def test_k12_is_the_pull_of_the_second_population_on_the_first(name, pull):
    system = model(name)
    start = system.draw_start(np.random.default_rng(0))
    parameters = dict.fromkeys(system.ranges, 0.0)
    np.testing.assert_array_equal(system.simulate(parameters, start, [9.0])[0], start.phases)
    (weak,), (strong,) = (system.simulate(parameters | {pull: k}, start, [9.0]) for k in (0.1, 1.0))
    np.testing.assert_array_equal(np.flatnonzero(weak != start.phases), np.arange(10))
    np.testing.assert_array_equal(weak, strong)


def test_bad_models_are_named():
    with pytest.raises(InputError, match="three_population"):
        model("three")
    with pytest.raises(InputError, match="population_size"):
        model("uniform", 0)


def test_building_a_model_imports_neither_numba_nor_the_other_models():
    code = "import sys, phasescout.systems.table as t; t.model('chimera').ranges; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "phasescout.systems.uniform"} & set(modules)


@pytest.mark.parametrize("bins", [1, 4, 7, 13])
def test_the_image_is_a_histogram_blind_to_order_and_rotation(bins):
    rng = np.random.default_rng(bins)
    phases = rng.normal(0, 1.5, (5, 30))
    sines = np.sin(phases - np.angle(np.exp(1j * phases).mean(axis=1, keepdims=True)))
    expected = np.concatenate([np.histogram(row, bins, (-1, 1))[0] / 30 for row in sines]).astype(np.float32)
    np.testing.assert_array_equal(phase_image(phases, bins), expected, strict=True)
    moved = rng.permuted(phases, axis=1) + rng.uniform(-500, 500, (5, 1))
    np.testing.assert_array_equal(phase_image(moved, bins), expected)


def test_values_on_edges_are_neither_split_nor_lost():
    synchrony = np.random.default_rng(0).uniform(0, 700, (50, 1)) + 2 * np.pi * np.arange(10)
    np.testing.assert_array_equal(phase_image(synchrony, 4), [0, 0, 1, 0] * 50)
    np.testing.assert_array_equal(
        phase_image(np.array([[0, 0, np.pi / 2, -np.pi / 2]]), 3), [0.25, 0.5, 0.25]
    )
