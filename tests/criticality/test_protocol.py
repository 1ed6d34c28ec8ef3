"""Training, sweep and analysis together: the science, resuming, and large networks."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from phasescout import criticality
from phasescout.atlas.style import save
from phasescout.base.arrays import stream
from phasescout.base.errors import InputError
from phasescout.criticality import agent_tables, curves, learning
from phasescout.criticality.analysis import analyse
from phasescout.criticality.bodies.mountain_car import MountainCar
from phasescout.criticality.claims import paper_claims
from phasescout.criticality.controls import shuffled_machine
from phasescout.criticality.learning import Pupil, stages_of_training
from phasescout.criticality.machine import untrained_machine
from phasescout.criticality.settings import Sweep, Training
from phasescout.criticality.sweep_record import SweepRecord
from phasescout.criticality.sweeping import stages_of_sweep
from phasescout.plots.criticality import body as body_figure
from phasescout.plots.criticality import scaling
from phasescout.store import hdf5


@pytest.fixture(scope="module")
def cohort():
    """The thirty agents of the figure of controls, with a quarter of its sweep."""
    car, analyses = MountainCar(), {}
    for agent in range(10):
        *_, pupil = stages_of_training(car, 6, Training(), 0, agent)
        machines = {
            "trained": pupil.machine,
            "untrained": untrained_machine(6, 6, 2, stream(0, "untrained", agent)),
            "shuffled": shuffled_machine(car, pupil.machine, Training(), 0, agent),
        }
        for group, machine in machines.items():
            *_, record = stages_of_sweep(car, machine, Sweep(steps=250_000), 0, agent)
            analyses[group, agent] = analyse(record).arrays()
    return agent_tables.tables(analyses)


def through_a_file(arrays, folder):
    hdf5.write(folder / "saved.h5", "test", arrays, settings={}, seed=0)
    return hdf5.read(folder / "saved.h5", "test").arrays


def test_the_joint_test_tells_trained_agents_from_controls(cohort):
    passed = cohort["tests"].set_index("group")["joint"]
    assert passed["trained"] >= 8
    assert passed["untrained"] + passed["shuffled"] <= 2


def test_shuffled_agents_keep_the_entropy(cohort):
    entropy = cohort["agents"].pivot(index="agent", columns="group", values="path_entropy")
    np.testing.assert_allclose(entropy["shuffled"], entropy["trained"], atol=0.02)


def test_shuffled_agents_keep_the_weights_but_not_their_places(trained):
    old, new = trained.machine.weights, shuffled_machine(trained.body, trained.machine, Training(), 0).weights
    new *= np.linalg.norm(old) / np.linalg.norm(new)
    np.testing.assert_allclose(np.sort(new), np.sort(old))
    assert np.isclose(new, old).sum() < 6


def test_verdicts_follow_the_measurements(cohort):
    agents = cohort["agents"].query("group == 'trained'")
    chance = pd.DataFrame({"start": ["valley", "anywhere"], "agents": 1000, "reached": [27, 65]})

    def verdict(words, agents):
        (claim,) = [each for each in paper_claims(agents, chance) if words in each.claim]
        return claim.reproduced

    assert (verdict("in the valley", agents), verdict("anywhere", agents)) == (False, True)
    assert verdict("Zipf", agents)
    assert not verdict("Zipf", agents.assign(zipf_slope=[-1] * 9 + [np.nan]))
    assert not verdict("slightly above", agents)
    assert verdict("slightly above", agents.assign(peak_beta=1.1))


def test_the_featured_agent_is_the_first_to_reach_the_top_or_else_the_highest():
    agents = pd.DataFrame({"group": "trained", "right_top": [0, 0.01, 0.5], "height": [0.0, -0.5, 0.4]})
    assert agent_tables.featured(agents) == 1
    assert (
        agent_tables.featured(agents.assign(right_top=0))
        == agent_tables.featured(agents.drop(columns="right_top"))
        == 2
    )


def test_both_heat_capacities_of_one_spin_are_schottkys():
    agent = criticality.train(None, neurons=2, trials=0, initial_spread=0)
    agent.machine.h[:] = 1
    found = criticality.sweep(agent, steps=30_000, burn_in=10)
    beta = found.splines["beta"]
    for name in ("heat_capacity", "local_heat_capacity"):
        np.testing.assert_allclose(found.splines[name], (beta / np.cosh(beta)) ** 2, atol=0.005)
    assert found.summary["peak_beta"] == pytest.approx(1.1997, rel=0.03)


def test_crossings_are_interpolated_and_can_be_absent():
    beta = np.geomspace(0.1, 10, 21)
    assert curves.transition(beta, np.log10(beta), spread=0.75) == pytest.approx(10**-0.25)
    assert np.isnan(curves.transition(beta, np.log10(beta), spread=3))
    assert curves.overtaking(beta, np.zeros(21), np.log(beta / 0.7)) == pytest.approx(0.7)


@pytest.mark.parametrize(("body", "neurons"), [("mountain_car", 6), ("mountain_car", 20), ("pendulum", 6)])
def test_resuming_changes_nothing(body, neurons, tmp_path, monkeypatch):
    monkeypatch.setattr(learning, "STEPS_IN_A_STAGE", 300)
    fresh = lambda: criticality.train(body, neurons=neurons, trials=0).body  # noqa: E731
    training, sweep = (
        Training(trials=7, steps=150, rate=1),
        Sweep(count=5, steps=400, burn_in=20, highest=100),
    )

    pupils = list(stages_of_training(fresh(), neurons, training, 0))
    saved = Pupil.from_arrays(through_a_file(pupils[2].arrays(), tmp_path))
    *_, resumed = stages_of_training(fresh(), neurons, training, 0, resume=saved)
    np.testing.assert_equal(resumed.arrays(), pupils[-1].arrays())

    records = list(stages_of_sweep(fresh(), resumed.machine, sweep, 0))
    for stopped in (records[1], records[-1]):
        saved = SweepRecord.from_arrays(through_a_file(stopped.arrays(), tmp_path))
        *_, finished = stages_of_sweep(fresh(), resumed.machine, sweep, 0, resume=saved)
        np.testing.assert_equal(finished.arrays(), records[-1].arrays())


def test_64_neurons_take_little_memory_and_say_that_their_states_are_too_many(trained, tmp_path):
    agent = criticality.train(neurons=64, trials=3, steps=500)
    tracemalloc.start()
    *_, record = stages_of_sweep(agent.body, agent.machine, Sweep(count=5, steps=5000, burn_in=10), 0)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most < 30e6
    found = analyse(SweepRecord.from_arrays(through_a_file(record.arrays(), tmp_path)))
    assert "Too many states to count" in found.summary["note"]
    assert np.isnan([found.summary["zipf_slope"], *found.curves["synergy_sensors"]]).all()
    assert found.curves["path_entropy"][0] == pytest.approx(np.log(2), abs=0.001)

    large = agent_tables.tables({("neurons64", 0): found.arrays()})
    figures = [
        scaling.draw(large["agents"], large["splines"]),
        body_figure.draw(*(large[name] for name in ("agents", "curves", "ranks", "splines")), "$x", "$^"),
    ]
    for figure in figures:
        assert any("too many states" in text.get_text() for axes in figure.axes for text in axes.texts)
        save(figure, tmp_path / "figure.pdf")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: criticality.train("acrobat"), "Choose from mountain_car, acrobot"),
        (lambda _: criticality.train(trial=3), "Did you mean trials"),
        (lambda _: criticality.train(neurons=1), "neurons"),
        (lambda _: criticality.train(seed=-1), "seed"),
        (lambda agent: criticality.sweep(agent, lowest=2), "`lowest` below 1"),
        (lambda agent: criticality.simulate(agent, 10, beta=np.nan), "beta"),
        (
            lambda agent: replace(agent, body=criticality.train(None, trials=0).body),
            "Train a machine in this body",
        ),
    ],
)
def test_bad_arguments_are_refused(trained, call, message):
    with pytest.raises(InputError, match=message):
        call(trained)
