import numpy as np
import pytest

from phasescout.curiosity import breather_numbers
from phasescout.curiosity.behaviours import Behaviour, classify
from phasescout.curiosity.breather import find_breathers, pick_breather, read_findings, write_findings
from phasescout.curiosity.chiral_boundary import EXAMPLES, boundary, simulate_pair
from phasescout.curiosity.clustering import watch
from phasescout.curiosity.library_file import Search
from phasescout.curiosity.two_populations import TwoPopulations
from phasescout.plots.fig5 import draw_fig5
from phasescout.systems.table import model

SYNCHRONISED = [1] * 9 + [0.1]
# Populations 1 and 2 are alike and act as one, so this is a pair with K11 = 2, K22 = 0.5 and K12 = K21 = 0.1.
TWO_AGAINST_ONE = [1, 1, 0.1, 1, 1, 0.1, 0.05, 0.05, 0.5, 0.8]
LOOSER_PAIR = [1.2, 1, 0.1, 1, 0.8, 0.1, 0.05, 0.05, 0.5, 0.8]


def search_of(parameters):
    system = model("three_population")
    start = system.draw_start(np.random.default_rng(0))
    experiment = {"system": "three_population", "population_size": 10, "duration": 750.0, "replicate": 0}
    unused = dict.fromkeys(["points", "features", "latent", "round", "state"])
    return Search(
        parameters=np.array(parameters, float),
        names=list(system.ranges),
        initial_phases=start.phases,
        frequencies=start.frequencies,
        sample_times=np.linspace(562.5, 750, 7),
        settings={"experiment": experiment},
        seed=0,
        **unused,
    )


def findings_of(parameters, folder):
    write_findings(folder / "found.h5", find_breathers(search_of(parameters), lambda *_: None), seed=0)
    return [read_findings(folder / "found.h5")]


def test_a_planted_breather_is_picked_and_has_the_predicted_period(tmp_path):
    findings = findings_of([SYNCHRONISED, LOOSER_PAIR, TWO_AGAINST_ONE], tmp_path)
    assert [each.run for each in findings[0].breathers] == [1, 2]
    _, picked = pick_breather(findings)
    assert (picked.run, picked.pair, picked.pair_is_in_phase) == (2, (0, 1), True)
    pair = TwoPopulations(np.array([[2, 0.1], [0.1, 0.5]]) / sum(TWO_AGAINST_ONE[:9]), 0.8)
    assert picked.period == pytest.approx(pair.period, abs=0.5)
    assert all(claim.reproduced for claim in breather_numbers.search_claims(findings))
    assert breather_numbers.breather_table(findings, picked).shown.tolist() == [False, True]


def test_the_first_glance_loses_no_breather(tmp_path):
    rng = np.random.default_rng(1)
    parameters = np.c_[rng.random((150, 9)) ** 4, rng.uniform(0.6, 1.5, 150)]
    search = search_of(parameters)
    expected = [run for run in range(150) if classify(watch(search, run)) == Behaviour.CHIRAL_BREATHER]
    assert expected
    assert [each.run for each in findings_of(parameters, tmp_path)[0].breathers] == expected


def test_with_no_breather_the_figure_and_the_claims_say_so(tmp_path):
    findings = findings_of([SYNCHRONISED], tmp_path)
    assert pick_breather(findings) is None
    assert not any(claim.reproduced for claim in breather_numbers.search_claims(findings))
    assert breather_numbers.breather_table(findings, None).empty
    runs = [simulate_pair(*point, np.random.default_rng(0)) for point in EXAMPLES]
    figure = draw_fig5(None, runs, boundary(), runs)
    assert any("found no chiral breather" in text.get_text() for axes in figure.axes for text in axes.texts)
    figure.savefig(tmp_path / "fig5.png", dpi=30)
