"""Any environment as a body: what it is sent, what is sensed of it, and what is refused."""

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces

from phasescout import criticality
from phasescout.base.errors import InputError
from phasescout.workflow.settings.config import load

SHORT = {"trials": 2, "steps": 100}


class Recorder(gymnasium.Env):
    """Observes the steps of the episode so far, and keeps the actions that it gets."""

    def __init__(self, action_space, observation_space=None, observe=lambda t: np.array([t, t**2], float)):
        self.action_space, self.observe, self.actions = action_space, observe, []
        self.observation_space = observation_space or spaces.Box(0, 100, (2,), float)

    def reset(self, *, seed=None, options=None):
        self.time = 0
        return self.observe(0), {}

    def step(self, action):
        assert self.action_space.contains(action)
        self.actions.append(action)
        self.time += 1
        return self.observe(self.time), 0.0, self.time == 7, False, {}


gymnasium.register("Recorder-v0", Recorder)


def record(motors, steps=200, sensors=({"observation": 0, "range": [0, 8]},), **options):
    body = {"environment": "Recorder-v0", "options": options, "sensors": sensors, "motors": motors}
    agent = criticality.train(body, trials=0)
    return agent, criticality.simulate(agent, steps, burn_in=0)


def frozen_action(motors, spins, action_space):
    agent, _ = record(motors, steps=1, action_space=action_space)
    agent.machine.h[-len(spins) :] = 30 * np.array(spins)
    criticality.simulate(agent, 1)
    return agent.body.environment.unwrapped.actions[-1]


def test_values_and_changes_are_sensed_and_a_reset_is_no_change():
    sensors = [
        {"observation": 0, "range": [0, 8]},
        {"observation": 1, "range": [0, 16], "bits": 4, "change": True},
    ]
    _, run = record([{"units": 1, "values": [0, 1]}], 21, sensors, action_space=spaces.Discrete(2))
    active, time = run.states > 0, np.tile(np.arange(1, 8), 3)
    np.testing.assert_array_equal(active[:, :3] @ [4, 2, 1], time)
    np.testing.assert_array_equal(active[:, 3:7] @ [8, 4, 2, 1], 2 * time - 1)
    np.testing.assert_array_equal(run.readings["height"], time)


def test_values_beyond_the_range_fall_in_the_outer_bins():
    sensors = [{"observation": 0, "range": [3, 5], "bits": 1}]
    _, run = record([{"units": 1, "values": [0, 1]}], 7, sensors, action_space=spaces.Discrete(2))
    assert run.states[:, 0].tolist() == [-1, -1, -1, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("spins", "by_count", "by_code"), [((-1, -1), 5, 5), ((-1, 1), 6, 6), ((1, -1), 6, 7), ((1, 1), 7, 8)]
)
def test_motors_choose_by_count_or_by_binary_code(spins, by_count, by_code):
    space = spaces.Discrete(4, start=5)
    assert frozen_action([{"values": [5, 6, 7]}], spins, space) == by_count
    assert frozen_action([{"values": [5, 6, 7, 8]}], spins, space) == by_code


def test_each_entry_of_a_continuous_action_has_its_own_motors():
    motors = [{"units": 1, "values": [-0.4, 0.4]}, {"units": 2, "values": [-0.1, 0.0, 0.1]}]
    assert frozen_action(motors, (1, -1, -1), spaces.Box(-0.4, 0.4, (2,))) == pytest.approx([0.4, -0.1])


def test_nested_spaces_are_counted_in_order():
    actions = spaces.Dict(
        a=spaces.MultiBinary(1), b=spaces.Tuple([spaces.MultiDiscrete([3]), spaces.Discrete(2)])
    )
    observations = spaces.Dict(image=spaces.Box(0, 1, (2, 2)), time=spaces.Discrete(8))
    _, run = record(
        [{"units": 1, "values": [0, 1]}] * 3,
        7,
        [{"observation": 4, "range": [0, 8]}],
        action_space=actions,
        observation_space=observations,
        observe=lambda time: {"time": time, "image": np.zeros((2, 2))},
    )
    np.testing.assert_array_equal((run.states[:, :3] > 0) @ [4, 2, 1], np.arange(1, 8))


def test_an_observation_that_is_not_finite_stops_the_run():
    with pytest.raises(InputError, match=r"NaN or infinity in observations \[0\]"):
        record(
            [{"values": [0, 1, 1]}],
            action_space=spaces.Discrete(2),
            observe=lambda t: [np.nan if t else 0, 0],
        )


@pytest.mark.parametrize("name", ["acrobot", "pendulum"])
def test_the_shipped_bodies_run_and_repeat(name):
    results = [
        criticality.sweep(criticality.train(name, seed=seed, **SHORT), count=4, steps=300, burn_in=10)
        for seed in (0, 0, 1)
    ]
    np.testing.assert_equal(results[0].curves, results[1].curves)
    assert (results[0].curves["path_entropy"] != results[2].curves["path_entropy"]).all()
    assert (np.abs(results[0].curves["height"]) <= 1).all()


CART = {
    "environment": "CartPole-v1",
    "sensors": [{"observation": 2, "range": [-0.2, 0.2]}],
    "motors": [{"units": 1, "values": [0, 1]}],
}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"environment": "CartPol-v1"}, "Did you mean: `CartPole`"),
        ({"environment": "no_such_module:Cart-v0"}, "no_such_module"),
        ({"options": {"gravity": 3}}, "does not take the options"),
        ({"sensors": [{"observation": 4, "range": [0, 1]}]}, "from 0 to 3"),
        ({"height": {"observation": 9}}, "`height` reads number 9"),
        ({"sensors": [{"observation": 0, "range": [1, 1]}]}, "low below high"),
        ({"motors": [{"values": [0, 1, 2]}]}, "does not take 2"),
        ({"motors": [{"values": [0, 0.5, 1]}]}, "whole numbers from 0 to 1"),
        ({"motors": [{"values": [0, 1]}]}, "2 motor units need 3"),
        ({"motors": CART["motors"] * 2}, "needs 1 entries"),
        ({"motors": [{"units": 7, "values": [0] * 8}]}, "at least 7"),
        ({"environment": "Pendulum-v1", "motors": [{"values": [-3, 0, 3]}]}, "numbers from -2 to 2"),
        (
            {
                "environment": "Recorder-v0",
                "options": {"action_space": None, "observation_space": spaces.Text(3)},
            },
            "no fixed list",
        ),
    ],
)
def test_what_does_not_fit_is_refused_before_training(change, message):
    with pytest.raises(InputError, match=message):
        criticality.train(CART | change, trials=10**9)


def test_a_body_inherits_what_it_does_not_set():
    config = {"agents": 4, "training": {"rate": 0.5}, "bodies": {"cart": CART | {"training": {"trials": 7}}}}
    protocol = load({"criticality": config}).criticality.protocol("cart")
    assert (protocol.agents, protocol.training.rate, protocol.training.trials) == (4, 0.5, 7)


@pytest.mark.parametrize("name", ["fig2", "mountain_car", "a/b"])
def test_a_name_that_would_clash_is_refused(name):
    with pytest.raises(InputError, match="cannot name a body"):
        load({"criticality": {"bodies": {name: CART}}})
