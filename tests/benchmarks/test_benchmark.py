"""Tables, searches, and the measures drawn from them."""

import numpy as np
import pytest
from scipy.stats import entropy

from phasescout.atlas.style import save
from phasescout.base.arrays import nested
from phasescout.base.errors import InputError
from phasescout.benchmarks.search import measures
from phasescout.benchmarks.search.figure import draw
from phasescout.benchmarks.search.labelled_system import LabelledSystem
from phasescout.benchmarks.search.lookup import Lookup, tabulate
from phasescout.benchmarks.search.problem import problem
from phasescout.benchmarks.search.records import KIND, record_trials
from phasescout.benchmarks.search.report import make_tables, read_trials
from phasescout.benchmarks.search.table import search
from phasescout.benchmarks.search.trial import run_trial
from phasescout.benchmarks.search.tryout import try_out
from phasescout.store import hdf5
from phasescout.workflow.settings.search_benchmark import PEERS, SearchBenchmarkSettings

SETTINGS = SearchBenchmarkSettings(vae={"epochs": 20})


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "pendulum.h5"
    tabulate(problem("pendulum"), 0.25, path)
    return path


@pytest.fixture(scope="module")
def labelled(table):
    return LabelledSystem("pendulum", table)


def trial(labelled, name, runs, seed=0):
    if name in ("map_elites", "novelty"):
        pytest.importorskip("ribs")
    return run_trial(
        labelled,
        search(name, labelled.feature_map, seed, **SETTINGS.options(name)),
        seed,
        runs,
        name == "limit",
    )


@pytest.mark.parametrize("system", ["twenty_knobs", "vicsek"])
def test_a_table_holds_the_run_at_the_nearest_centre(system, tmp_path):
    known = problem(system)
    tabulate(known, 0.1, tmp_path / "table.h5")
    table, rng = Lookup(known, tmp_path / "table.h5"), np.random.default_rng(0)
    corner = {name: high for name, (_, high) in known.ranges.items()}
    for parameters in [
        corner,
        *({name: rng.uniform(*ends) for name, ends in known.ranges.items()} for _ in range(5)),
    ]:
        cell = table.grid.cell(parameters)
        centre = table.grid.centre(cell)
        for name, count in zip(centre, table.grid.shape, strict=True):
            assert abs(centre[name] - parameters[name]) <= np.ptp(known.ranges[name]) / count / 2 + 1e-12
        np.testing.assert_array_equal(table.observation(cell), table.grid.simulate(cell))
        assert known.phases[table.phases[cell]] == known.label(centre, table.observation(cell))


@pytest.mark.parametrize("name", [*PEERS, "limit"])
def test_a_short_search_is_the_start_of_a_long_one(labelled, name):
    short, long = (trial(labelled, name, runs).library.points for runs in (128, 160))
    np.testing.assert_array_equal(short, long[:128])
    assert long.min() >= 0 and long.max() <= 1
    assert not np.array_equal(short, trial(labelled, name, 128, seed=1).library.points)


@pytest.mark.parametrize("name", ["pca", "map_elites", "novelty", "limit"])
def test_a_search_that_sees_its_results_beats_a_blind_one(labelled, name):
    def effective_phases(search):
        return np.mean(
            [measures.effective_number(trial(labelled, search, 400, seed).phases) for seed in range(4)]
        )

    assert effective_phases(name) > 1.15 * effective_phases("sobol")


def test_the_limit_samples_the_phases_almost_evenly(labelled):
    assert measures.effective_number(trial(labelled, "limit", 1000).phases) > 0.95 * len(labelled.present)


def test_effective_numbers_agree_with_scipy():
    phases = np.random.default_rng(0).choice([0, 2, 5], 50, p=[0.7, 0.2, 0.1])
    expected = [np.exp(entropy(np.bincount(phases[:runs]))) for runs in range(1, 51)]
    np.testing.assert_allclose(measures.running_effective_number(phases, np.array([0, 2, 5])), expected)
    assert measures.effective_number(phases) == pytest.approx(expected[-1])


def test_every_phase_must_be_seen_five_times():
    phases = np.array([0] * 10 + [1] * 6)
    assert measures.runs_to_see_all(phases, np.array([0, 1])) == 15
    assert measures.runs_to_see_all(phases, np.array([0, 1, 2])) == np.inf


def invented_trials(folder, system, scout_gap):
    """The second of two phases comes once in 10 runs for the peers, and once in `scout_gap` for scout."""
    gaps, arrays = {**dict.fromkeys(PEERS, 10), "limit": 2, "scout": scout_gap}, {"present": np.arange(2)}
    for name, gap in gaps.items():
        phases = (np.arange(1, 101) % gap == 0).astype(int)[None]
        own = {"found": phases[None], "clustered": 0 * phases[None], "choosing_seconds": [0.002]}
        arrays |= nested(name, {"phases": phases, **own})
    settings = {"system": system, "seeds": [0], "budgets": [100], "searches": list(gaps)}
    hdf5.write(folder / f"{system}.h5", KIND, arrays, settings=settings, seed=0)
    return folder / f"{system}.h5"


def test_the_ratios_follow_the_trials(tmp_path):
    gaps = {"lorenz": 2, "pendulum": 8, "vicsek": 30}
    tables = make_tables([invented_trials(tmp_path, system, gap) for system, gap in gaps.items()])
    assert tables["best_peers"]["peer_runs_to_cover"].tolist() == [50, 50, 50]
    assert tables["best_peers"]["scout_runs_to_cover"].tolist() == [10, 40, np.inf]

    def ratios(words):
        rows = tables["ratios"][tables["ratios"]["measure"].str.contains(words)]
        return list(zip(rows["value"].round(2), rows["remark"], strict=True))

    assert ratios("coverage") == [(0.4, ""), (2, "a lower bound: not reached on vicsek")]
    assert ratios("the limit") == [(0.72, "on pendulum"), (0.57, "on vicsek")]
    assert ratios("number of phases") == ratios("the limit")
    assert [value > 1 for value, _ in ratios("random")] == [True, False]
    assert ratios("AMI") == [(1, "PCA and Ward: 0.00")] * 2
    save(draw(tables["averages"], tables["curves"]), tmp_path / "search.pdf")
    assert (tmp_path / "search.pdf").read_bytes().startswith(b"%PDF")


def test_a_system_without_a_table_records_its_behaviours_to_their_own_budget(tmp_path):
    settings = {"searches": {"scout": {}}, "seeds": [7], "budgets": [20, 40], "behaviour_budget": 60}
    record_trials(tmp_path / "trials.h5", "chimera", None, settings, lambda done, total: None)
    (trials,) = read_trials([tmp_path / "trials.h5"])
    shapes = {name: trials.arrays[name].shape for name in ("phases", "found", "behaviours")}
    assert shapes == {"phases": (1, 40), "found": (1, 2, 40), "behaviours": (1, 60)}


def test_kept_features_give_the_same_try_out(table):
    first, second = (
        try_out("pca", ["pendulum"], [0], 120, table.parent).drop(columns="ms_per_run") for _ in "12"
    )
    assert first.equals(second)


@pytest.mark.parametrize(
    ("name", "system", "remedy"),
    [
        ("scout", "lorenz", "yardstick_tables"),
        ("best", "pendulum", "Choose one of scout"),
        ("scout", "lorentz", "lorenz"),
    ],
)
def test_a_mistaken_try_out_names_the_remedy(table, name, system, remedy):
    with pytest.raises(InputError, match=remedy):
        try_out(name, [system], tables=table.parent)
