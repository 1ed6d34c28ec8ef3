"""The labellers at published landmarks, and against Lyapunov exponents."""

from typing import get_args

import numpy as np
import pytest

from phasescout.benchmarks.search.oscillators import behaviour
from phasescout.benchmarks.search.periods import crests, period
from phasescout.benchmarks.search.problem import problem
from phasescout.benchmarks.search.problems.mackey_glass import hopf_delay
from phasescout.systems import mackey_glass, pendulum
from phasescout.workflow.settings.search_benchmark import SIMULATED_LIVE, System


def phase(system, **parameters):
    known = problem(system)
    return known.label(parameters, known.simulate(parameters, np.random.default_rng(0)))


LANDMARKS = [
    ("lorenz", {"rho": 0.5}, "conduction"),
    ("lorenz", {"rho": 14}, "steady convection"),
    ("lorenz", {"rho": 28}, "chaos"),
    ("lorenz", {"rho": 100.5}, "period 3"),
    ("lorenz", {"rho": 100.9}, "chaos"),
    ("lorenz", {"rho": 99.65}, "longer period"),
    ("lorenz", {"rho": 160}, "period 2"),
    ("pendulum", {"drive": 0.9, "damping": 0.5}, "swinging"),
    ("pendulum", {"drive": 1.07, "damping": 0.5}, "period 2"),
    ("pendulum", {"drive": 1.15, "damping": 0.5}, "chaos"),
    ("pendulum", {"drive": 1.35, "damping": 0.5}, "rotating"),
    ("pendulum", {"drive": 1.47, "damping": 0.5}, "period 4"),
    ("noisy_pendulum", {"drive": 1.45, "damping": 0.5}, "period 2"),
    ("twenty_knobs", {"a": 0.2, "b": 0.2, "c": 2.5}, "period 1"),
    ("twenty_knobs", {"a": 0.2, "b": 0.2, "c": 3.5}, "period 2"),
    ("twenty_knobs", {"a": 0.2, "b": 0.2, "c": 4.0}, "period 4"),
    ("twenty_knobs", {"a": 0.2, "b": 0.2, "c": 5.7}, "chaos"),
    ("mackey_glass", {"delay": 4, "steepness": 10}, "rest"),
    ("mackey_glass", {"delay": 10, "steepness": 10}, "period 1"),
    ("mackey_glass", {"delay": 15, "steepness": 10}, "period 2"),
    ("mackey_glass", {"delay": 17, "steepness": 10}, "chaos"),
    ("circle_map", {"detuning": 0.99 * 0.8 / (2 * np.pi), "coupling": 0.8}, "period 1"),
    ("circle_map", {"detuning": 0.5, "coupling": 0.5}, "period 2"),
    ("circle_map", {"detuning": 0.382, "coupling": 0.2}, "quasi-periodic"),
    ("swarmalators", {"J": 0.1, "K": 1}, "static sync"),
    ("swarmalators", {"J": 0.1, "K": -1}, "static async"),
    ("swarmalators", {"J": 1, "K": 0}, "static phase wave"),
    ("swarmalators", {"J": 1, "K": -0.1}, "splintered wave"),
    ("swarmalators", {"J": 1, "K": -0.75}, "active wave"),
    ("gray_scott", {"F": 0.02, "k": 0.069}, "empty"),
    ("gray_scott", {"F": 0.05, "k": 0.04}, "filled"),
    ("gray_scott", {"F": 0.035, "k": 0.065}, "spots"),
    ("gray_scott", {"F": 0.029, "k": 0.057}, "stripes"),
    ("gray_scott", {"F": 0.039, "k": 0.058}, "holes"),
    ("gray_scott", {"F": 0.018, "k": 0.051}, "turbulence"),
    ("vicsek", {"noise": 0.95, "density": 2}, "disordered"),
    ("vicsek", {"noise": 0.05, "density": 0.4}, "dense flocks"),
    ("vicsek", {"noise": 0.35, "density": 4}, "even flock"),
    ("uniform", {"K": 0.01}, "incoherent"),
    ("uniform", {"K": 1.5}, "synchronised"),
    ("chimera", {"A": -0.5, "beta": 1.0}, "synchronised"),
    ("chimera", {"A": 0.2, "beta": 0.05}, "stable chimera"),
    ("chimera", {"A": 0.35, "beta": 0.05}, "breathing chimera"),
]


@pytest.mark.parametrize(("system", "parameters", "expected"), LANDMARKS)
def test_landmark(system, parameters, expected):
    assert phase(system, **parameters) == expected


@pytest.mark.parametrize("system", get_args(System))
def test_the_workflow_knows_which_systems_have_a_table(system):
    assert bool(problem(system).cells) == (system not in SIMULATED_LIVE)


def test_the_pendulum_is_labelled_chaotic_where_its_lyapunov_exponent_is_positive():
    drives, damping, step = np.linspace(1.0, 1.6, 40), 0.5, pendulum.STEP
    angles = np.array([pendulum.swing(drive, damping, 300, 150)[:, 0] for drive in drives])
    # A small deviation obeys δ'' + damping δ' + cos θ δ = 0; these are central differences.
    before, now, growth = np.zeros(len(drives)), np.ones(len(drives)), 0.0
    for angle in angles.T:
        after = ((2 - step**2 * np.cos(angle)) * now - (1 - damping * step / 2) * before) / (
            1 + damping * step / 2
        )
        size = np.hypot(now, after)
        before, now, growth = now / size, after / size, growth + np.log(size)
    exponents = growth / (step * angles.shape[1])
    chaotic = np.array([phase("pendulum", drive=drive, damping=damping) == "chaos" for drive in drives])
    clear = np.abs(exponents) > 0.03
    assert min(chaotic[clear].sum(), (~chaotic[clear]).sum()) >= 10
    np.testing.assert_array_equal(chaotic[clear], exponents[clear] > 0)


@pytest.mark.parametrize("steepness", [6, 10])
def test_mackey_glass_starts_to_oscillate_at_the_hopf_delay(steepness):
    below, above = (mackey_glass.simulate(share * hopf_delay(steepness), steepness) for share in (0.9, 1.1))
    assert np.ptp(below) < 1e-3 < 0.05 < np.ptp(above)


def test_crests_are_found_between_the_samples():
    np.testing.assert_allclose(crests(np.sin(0.47 * np.arange(300)), 0.0), 1, atol=1e-4)


def test_the_period_is_the_shortest_repeat():
    assert period(np.tile([0.1, 0.5, 0.1, 0.6], 20)) == 4
    assert period(np.random.default_rng(0).random(100)) == 0


def test_a_behaviour_ignores_the_order_of_populations_but_not_their_coherence():
    together, spread = np.zeros((61, 8)), np.tile(np.arange(8) * np.pi / 4, (61, 1))
    cells = [
        behaviour(2, np.hstack(pair)) for pair in [(together, spread), (spread, together), (spread, spread)]
    ]
    assert cells[0] == cells[1] != cells[2]
    assert behaviour(2, np.hstack([together, together])) != behaviour(
        2, np.hstack([together, together + np.pi])
    )
