import numpy as np
import pandas as pd
import pytest
from project import Project

from phasescout.atlas.style import save
from phasescout.benchmarks.maps import records
from phasescout.benchmarks.maps.figure import draw
from phasescout.benchmarks.maps.generated import by_kind, try_generated
from phasescout.benchmarks.maps.peers import nearest_labels, standardised
from phasescout.benchmarks.maps.report import make_tables, read_maps
from phasescout.benchmarks.maps.system import System
from phasescout.benchmarks.maps.table import DEVELOPMENT, SET_ASIDE
from phasescout.benchmarks.maps.truths import read_truth, true_map, write_truth


def step(x, y, rng):
    return rng.normal(np.full(4, 10.0 * (x > 10)), 0.1)


def side(x, y):
    return None if y > 0.9 else "right" if x > 10 else "left"


STEP = System({"x": (1, 100, "log"), "y": (0, 1)}, "vector", step, side, "", noisy=True)


def test_every_method_maps_a_plain_step(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "system", {"step": STEP}.get)
    truth, found, true = tmp_path / "true.h5", tmp_path / "found.h5", true_map(STEP, 256)
    write_truth(truth, true)
    assert read_truth(truth).phases == true.phases

    settings = {"seeds": [3, 4], "samplings": ["directed", "even"], "budget": 100, "vae_epochs": 30}
    records.record_maps(found, "step", true, settings, lambda done, total: None)
    systems = read_maps(["step"], [truth], [found])
    tables = make_tables(systems)
    assert len(tables["trials"]) == 2 * (2 * 4 + 1)
    assert set(tables["phases"]["phase"]) == {"left", "right"}
    # HDBSCAN may cut the noise on either side into clusters of its own.
    sure = tables["trials"].query("method in ('phasescout', 'pca_ward', 'told')")
    assert (sure["found_phases"] == 2).all()
    assert (sure["overlap"] > 0.9).all()
    save(draw(systems, tables["systems"]), tmp_path / "maps.pdf")
    assert (tmp_path / "maps.pdf").read_bytes().startswith(b"%PDF")


def test_missing_features_are_filled_and_marked():
    values = standardised(np.array([[1, np.nan, 5], [3, np.nan, 5], [np.inf, np.nan, 5]]))
    np.testing.assert_allclose(values[:, 0], np.sqrt(1.5) * np.array([-1, 1, 0]))
    assert not values[:, [1, 2, 4]].any()
    assert values[2, 3] > values[0, 3] == values[1, 3]


@pytest.mark.parametrize(("labels", "expected"), [([0, 0, -1, -1, 1, 1], [0, 1]), ([-1] * 6, [0, 0])])
def test_runs_in_no_cluster_do_not_vote(labels, expected):
    points, probes = np.arange(6.0)[:, None], np.array([[2.1], [2.9]])
    assert nearest_labels(points, np.array(labels), probes).tolist() == expected


def test_generated_systems_are_counted_by_kind():
    smooth = try_generated("smooth", [0], 30, 128, lambda done, total: None)
    assert smooth["true_phases"].tolist() == [1]
    kinds = by_kind(pd.concat([smooth.assign(found_phases=count) for count in (1, 1, 1, 2)]))
    assert kinds[["systems", "right_count"]].to_numpy().tolist() == [[4, 0.75]]


def test_no_system_set_aside_is_planned_unless_asked_for(tmp_path):
    project = Project.create(tmp_path)
    planned = project.plan("figures/benchmarks/maps.pdf", "maps_generated", config=["maps={systems: []}"])
    mapped = {path.rpartition("/")[2].removesuffix(".h5") for path in planned if "maps/found" in path}
    assert mapped == set(DEVELOPMENT)
    assert mapped.isdisjoint(SET_ASIDE)
    refused = project.build("-n", config=["maps={systems: [isnig]}"], check=False)
    assert "'isnig' is no development system" in refused.stdout
