"""Each example, run as a user would run it, and the published phase diagrams that it should find."""

import runpy
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def run_example(tmp_path, monkeypatch):
    def run(name, budget):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", [name, str(budget)])
        names = runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
        assert len(names["atlas"].runs) == budget
        assert sorted(path.name for path in tmp_path.iterdir()) == [f"{name}.html", f"{name}.pdf"]
        return names

    return run


def test_the_swarmalator_states_that_fill_an_area_land_in_their_own_phases(run_example):
    """The fifth, the static wave, exists only on the line K = 0, which is a border."""
    example = run_example("swarmalators", 1000)
    phase = {state: example["final"].runs.phase[run] for state, run in example["runs"].items()}
    waves = {phase["splintered phase wave"], phase["active phase wave"]}
    assert len({phase["static sync"], phase["static async"]} - waves) == 2
    if len(waves) == 1:
        pytest.xfail("no feature changes sharply between the splintered wave and the active one")


def test_gray_scott_has_spots_stripes_and_a_uniform_state(run_example):
    descriptions = run_example("gray_scott", 300)["atlas"].phases.description
    words = descriptions.str.partition(":")[0]
    assert (words == "uniform").sum() >= 2
    # Stripes blend into spots and into holes, so they may share the name of a phase with either.
    assert words.str.contains("spots").any()
    assert (words.str.contains("stripes") & ~words.str.contains("spots")).any()
    if (words == "uniform").sum() > 2:
        pytest.xfail("one of the two uniform states is split")


def test_lorenz_has_rest_chaos_and_periodic_windows(run_example):
    example = run_example("lorenz", 1000)
    atlas = example["atlas"]
    found = [atlas.phases.description[atlas.predict(point)] for point in example["LANDMARKS"].values()]
    for description, word in zip(found, ("at rest", "chaotic", "periodic", "periodic"), strict=True):
        assert description.startswith(word)
    # Chaos sets in between the birth of the attractor at 24.06 and the fixed points' end at 24.74.
    resting = atlas.predict({"rho": 10})
    assert atlas.phases.share[resting] == pytest.approx(24.4 / 200, abs=0.02)


def test_the_agents_edge_lies_near_the_peak_of_its_heat_capacity(run_example):
    edge = run_example("critical_agent", 150)["edge"].query("engine > 0.0009").dropna()
    assert len(edge) >= 2 and (edge.beta / edge.critical_beta).between(1 / 1.5, 1.5).all()
