"""A user's own body, from the config alone to its figure."""

import json

import numpy as np
import pytest
from project import Project, datasets

from phasescout import criticality

OWN_MODULE = """
import gymnasium

gymnasium.register("Cart-v0", "gymnasium.envs.classic_control:CartPoleEnv", max_episode_steps=50)
"""
CART = {
    "environment": "my_cart:Cart-v0",
    "sensors": [{"observation": 2, "range": [-0.2, 0.2], "bits": 2}],
    "motors": [{"units": 1, "values": [0, 1]}],
    "agents": 1,
    "neurons": 3,
    "training": {"trials": 3, "steps": 200},
    "sweep": {"count": 5, "steps": 1000, "burn_in": 10},
}
AGENT = "results/criticality/cart/trained/0"
FIGURE = "figures/criticality/cart.pdf"


def config(**changes):
    return [f"criticality={json.dumps({'bodies': {'cart': CART | changes}})}"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("cart"))
    (project / "my_cart.py").write_text(OWN_MODULE)
    project.build(FIGURE, config=config())
    return project


def test_the_files_hold_what_python_gives(built, monkeypatch):
    monkeypatch.syspath_prepend(built.folder)
    agent = criticality.train(CART)
    np.testing.assert_array_equal(criticality.load(built / AGENT / "weights.h5").machine.J, agent.machine.J)
    sweep = datasets(built / AGENT / "sweep.h5")
    assert sweep["state_counts"].shape == (5, 2**5)
    assert (sweep["state_counts"].sum(axis=1) == 1000).all()
    np.testing.assert_array_equal(sweep["path_entropy"], criticality.sweep(agent).curves["path_entropy"])
    assert (built / FIGURE).read_bytes().startswith(b"%PDF")


def test_another_height_sweeps_again_but_does_not_retrain(built):
    plan = built.plan(FIGURE, config=config(height={"observation": 2}))
    assert f"{AGENT}/sweep.h5" in plan
    assert f"{AGENT}/weights.h5" not in plan


def test_an_unknown_environment_is_refused_and_costs_no_earlier_result(built, tmp_path):
    project = built.copy(tmp_path / "copy")
    refused = project.build(FIGURE, config=config(environment="CartPol-v1"), check=False)
    assert refused.returncode != 0
    assert "Did you mean: `CartPole`" in refused.stdout
    assert "restored from" in project.build(f"{AGENT}/weights.h5", config=config()).stdout
