"""The compiled loops against exact distributions, Gymnasium's car, and a plain loop."""

from dataclasses import replace
from functools import partial

import gymnasium
import numpy as np
import pytest
from scipy.special import expit, softmax

from phasescout import criticality
from phasescout.base.arrays import stream
from phasescout.benchmarks.speed import plain_boltzmann
from phasescout.criticality.bodies.disembodied import Disembodied
from phasescout.criticality.bodies.mountain_car import MountainCar
from phasescout.criticality.kernels import tabulated
from phasescout.criticality.kernels.car import move, slope_at
from phasescout.criticality.machine import random_machine
from phasescout.criticality.sampling import samples
from phasescout.criticality.visits import pack, tally


def all_spins(units):
    return 2.0 * (np.arange(2**units)[:, None] >> np.arange(units) & 1) - 1


def boltzmann(h, J, beta=1.0):
    spins = all_spins(len(h))
    return softmax(beta * (spins @ h + (spins @ J * spins).sum(axis=1) / 2))


def distance(one, other):
    return np.abs(one / one.sum() - other / other.sum()).sum() / 2


@pytest.mark.parametrize("beta", [0.3, 1.0, 2.0])
def test_a_machine_with_no_body_follows_its_boltzmann_distribution(beta):
    machine = random_machine(0, 5, 0, 0.5, stream(0))
    run = criticality.simulate(criticality.Agent(machine, Disembodied()), 300_000, beta=beta)
    assert distance(tally(run.packed, 5).histogram(), boltzmann(machine.h, machine.J, beta)) < 0.01


def test_neurons_on_both_sides_of_a_word_boundary_follow_theirs():
    small, large = random_machine(0, 4, 0, 0.7, stream(1)), random_machine(0, 68, 0, 0.0, stream(1))
    inner = slice(62, 66)
    large.h[inner], large.J[inner, inner] = small.h, small.J
    states = criticality.simulate(criticality.Agent(large, Disembodied()), 60_000).states[:, inner]
    assert distance(tally(pack(states > 0), 4).histogram(), boltzmann(small.h, small.J)) < 0.015


def test_tabulated_neurons_that_ignore_their_sensors_follow_theirs():
    machine = random_machine(6, 6, 2, 0.5, stream(2))
    machine.J[:6], machine.J[:, :6] = 0, 0
    betas = np.array([0.3, 1.0, 2.0])
    for beta, sample in zip(
        betas, samples(MountainCar(), machine, betas, 10**6, 100, partial(stream, 0)), strict=True
    ):
        of_neurons = sample.visits.histogram().reshape(64, 64).sum(axis=1)
        assert distance(of_neurons, boltzmann(machine.h[6:], machine.J[6:, 6:], beta)) < 0.01


@pytest.mark.parametrize("spread", [0.01, 1.0, 50.0])
def test_the_table_holds_eq_3(spread):
    machine = random_machine(6, 6, 2, spread, stream(3))
    table = tabulated.chances(machine.h, machine.J).reshape(4096, -1)[:, :6] / 2**tabulated.CHANCE_BITS
    np.testing.assert_allclose(table, expit(2 * (machine.h + all_spins(12) @ machine.J))[:, 6:], atol=2e-7)


def test_weights_too_large_for_the_table_run_without_it(trained):
    frozen = trained.machine.scaled(1e4)
    assert not MountainCar().fits_table(frozen)
    result = criticality.sweep(replace(trained, machine=frozen), steps=500, burn_in=100, count=4)
    np.testing.assert_allclose(result.curves["path_entropy"], 0, atol=0.02)


def test_the_car_equals_gymnasiums_step_for_step():
    reference = gymnasium.make("MountainCar-v0").unwrapped
    reference.min_position, reference.max_position, reference.max_speed = -np.pi / 2, np.pi / 6, 0.045
    reference.state = x, v = -0.5, 0.0
    rng, slope, path = stream(4), slope_at(x), []
    for _ in range(6000):
        action = int(np.sign(v)) if rng.random() < 0.9 else int(rng.integers(-1, 2))
        old_v, old_climb = v, 3 * v * np.cos(3 * x)
        x, v, slope, sensed = move(x, v, slope, float(action))
        reference.step(action + 1)
        if reference.state[0] == reference.max_position:  # Gymnasium stops the car at the left wall only
            reference.state = reference.max_position, 0.0
        assert (x, v) == pytest.approx(reference.state, abs=1e-9)

        changes = np.clip([(v - old_v) / 0.0035, (3 * v * np.cos(3 * x) - old_climb) / 0.021], -1, 1)
        levels = np.digitize(changes.round(12), np.linspace(-1.01, 1.01, 9)) - 1
        assert f"{sensed:06b}"[::-1] == "{:03b}{:03b}".format(*levels)
        path.append((x, abs(v)))
    assert np.min(path, axis=0)[0] == -np.pi / 2
    assert np.max(path, axis=0).tolist() == [np.pi / 6, 0.045]


def test_agents_abreast_do_what_each_does_alone(trained):
    car, betas = MountainCar(), np.geomspace(0.1, 3, 9)
    abreast = samples(car, trained.machine, betas, 1000, 50, partial(stream, 5))
    for beta, sample in zip(betas, abreast, strict=True):
        rng, machine = stream(5), trained.machine.scaled(beta)
        situation = car.start(machine, rng)
        car.visit(machine, situation, 50, rng)
        np.testing.assert_array_equal(
            car.visit(machine, situation, 1000, rng).histogram(), sample.visits.histogram()
        )


def test_all_three_loops_agree_on_an_agent_that_climbs():
    machine = random_machine(6, 6, 2, 0.0, stream(0))
    machine.J[10, 11] = machine.J[11, 10] = 0.5
    machine.J[3, 6] = machine.J[6, 3] = machine.J[6, 10] = machine.J[10, 6] = 1.0
    machine.J[0, 11] = machine.J[11, 0] = 0.8
    steps = 500_000
    counts, height = plain_boltzmann.count_states(machine.h, machine.J, 1000, steps, stream(6))
    # The smallest change of the engine takes the car off the table.
    for car in (MountainCar(), MountainCar(engine=np.nextafter(0.001, 1))):
        (sample,) = samples(car, machine, np.ones(1), steps, 1000, partial(stream, 7))
        assert distance(sample.visits.histogram(), counts) < 0.05
        assert sample.means["height"] == pytest.approx(height, abs=0.03)


def test_a_stronger_engine_climbs_without_swinging():
    machine = random_machine(6, 6, 2, 0.0, stream(0))
    machine.h[10:] = 20
    reached = [
        criticality.simulate(criticality.Agent(machine, MountainCar((-0.6, -0.4), engine)), 1000)
        .readings["right_top"]
        .any()
        for engine in (0.001, 0.003)
    ]
    assert reached == [False, True]
