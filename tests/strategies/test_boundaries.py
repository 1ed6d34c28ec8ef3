"""Labelled searches and `refine`, against boundaries that are known."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from phasescout import InputError, Study

SQUARE = {"x": (0, 1), "y": (0, 1)}
QUIET = {"progress": False}


def mixture(x, y):
    return "crystal" if x > 0.7 else "gel" if np.hypot(x, y) < 0.5 else "sol"


def off_the_lines(table):
    return np.minimum(abs(table["x"] - 0.7), abs(np.hypot(table["x"], table["y"]) - 0.5))


def explored(runs=40, **options):
    study = Study(SQUARE, observes="label", **options)
    study.explore(mixture, runs, **QUIET)
    return study


def test_words_are_mapped_with_errors_that_cover_the_truth():
    atlas = explored(96).atlas()
    phases, points = atlas.phases.set_index("name"), atlas.boundaries
    true = pd.Series({"crystal": 0.3, "gel": np.pi / 16, "sol": 0.7 - np.pi / 16})
    assert phases["description"].tolist() == phases.index.tolist()
    assert (phases["share"] - true).abs().le(2 * phases["share_error"].reindex(true.index)).all()
    assert phases["share_error"].max() < 0.015
    assert set(points["kind"]) == {"jump"} and off_the_lines(points).max() < 0.015
    assert np.mean(off_the_lines(points) < 2 * points["error"]) > 0.9
    grid = pd.DataFrame((np.indices((60, 60)).reshape(2, -1).T + 0.5) / 60, columns=["x", "y"])
    areas = atlas.predict(grid).value_counts(normalize=True).sort_index()
    np.testing.assert_allclose(areas, atlas.phases["share"], atol=0.003)


@pytest.mark.parametrize("tilt", [0, 3])
def test_errors_between_whole_numbers_reach_the_other_phase(tilt):
    def is_long(n, x):
        return n > 3.3 + tilt * x

    points = (
        Study({"n": (1, 10, "int"), "x": (0, 1)}, observes="label").explore(is_long, 80, **QUIET).boundaries
    )
    n, x = np.meshgrid(np.arange(1, 11), np.linspace(0, 1, 2001))
    for point in points.itertuples():
        is_near = np.hypot((n - point.n) / 10, x - point.x) <= 2 * point.error + 0.005
        assert set(is_long(n, x)[is_near]) == {False, True}
    assert len(points) > 50 and points["error"].max() < 0.1


def test_whole_numbers_that_decide_nothing_widen_no_error():
    study = Study({"n": (1, 3, "int"), "x": (0, 1)}, observes="label")
    assert study.explore(lambda n, x: x > 0.4, 80, **QUIET).boundaries["error"].max() < 0.005


def test_five_runs_claim_little():
    atlas = explored(5).atlas()
    assert atlas.accuracy < 0.8 and atlas.phases["share_error"].min() > 0.05
    assert "Too few runs" in repr(atlas)


def test_a_continued_search_equals_an_uninterrupted_one(tmp_path):
    explored(28, path=tmp_path / "s")
    np.testing.assert_array_equal(explored(path=tmp_path / "s").library.points, explored().library.points)


def test_every_kind_of_knob_under_a_constraint():
    def gels(dose, chains, salt):
        return np.log10(dose) + 0.2 * chains > {"Na": 0.2, "K": -0.9}[salt]

    ranges = {"dose": (1e-3, 10, "log"), "chains": (1, 5, "int"), "salt": ["Na", "K"]}
    atlas = Study(ranges, observes="label", constraint="dose * chains < 20").explore(gels, 80, **QUIET)
    points = atlas.boundaries
    across = np.log10(points["dose"]) + 0.2 * points["chains"] - points["salt"].map({"Na": 0.2, "K": -0.9})
    assert len(points.groupby(["chains", "salt"])) == 10 and across.abs().median() < 0.1
    assert (atlas.runs.eval("dose * chains") < 20).all()
    forbidden = {"dose": 9, "chains": 5, "salt": "K"}
    assert atlas.predict(forbidden) is None and atlas.probabilities(forbidden).isna().all(axis=None)


def test_case_parts_symbols_but_not_words():
    study = Study({"x": (0, 1)}, observes="label")
    for place, word in enumerate(["Gel", "gel", " gel", "Co", "CO", "two  phases", "two phases"]):
        study.add({"x": place / 10}, word)
    assert study.atlas().phases.set_index("name")["runs"].to_dict() == {
        "gel": 3,
        "two phases": 2,
        "Co": 1,
        "CO": 1,
    }


def test_refining_between_two_phases_leaves_the_rest_alone():
    added = explored().refine(mixture, 64, between=("gel", "sol"), **QUIET).runs[40:]
    assert len(added) == 24 and (abs(np.hypot(added["x"], added["y"]) - 0.5) < 0.12).all()


def test_refining_ends_at_the_tolerance():
    study = explored()
    points = study.refine(mixture, tolerance=0.005, **QUIET).boundaries
    assert points["error"].max() <= 0.005 and off_the_lines(points).max() < 0.015
    assert 40 < (runs := len(study.library)) < 120
    assert len(study.refine(mixture, tolerance=0.005, **QUIET).runs) == runs


def test_refining_needs_no_labels_and_the_scout_goes_on_after_it():
    def model(x, y, rng):
        return [(x + y > 0.9) + 0.01 * rng.normal(), x]

    study = Study(SQUARE, observes="vector")
    study.explore(model, 60, **QUIET)
    added = study.refine(model, 84, **QUIET).runs[60:]
    assert added["repeat_of"].isna().all() and abs(added["x"] + added["y"] - 0.9).median() < 0.02
    added = study.explore(model, 110, **QUIET).runs[84:]
    assert abs(added["x"] + added["y"] - 0.9).max() > 0.3


def test_refining_says_what_it_cannot_do():
    study = explored()
    for options, message in [
        ({}, "a budget, a tolerance"),
        ({"tolerance": 5}, "part of a knob's range"),
        ({"budget": 50, "between": "gel"}, "two different phases"),
        ({"budget": 50, "between": ("gel", "ice")}, "no phase 'ice'"),
    ]:
        with pytest.raises(InputError, match=message):
            study.refine(mixture, **options)
    with pytest.raises(InputError, match="no boundary"):
        Study(SQUARE).refine(mixture, 50)
    with pytest.warns(UserWarning, match="counts all runs"):
        study.refine(mixture, 10, **QUIET)
    with pytest.warns(UserWarning, match="do not touch"):
        study.refine(mixture, 50, between=("gel", "crystal"), **QUIET)
    assert len(study.library) == 40


def test_the_command_refines(phasescout):
    Path("model.py").write_text("def phase(x):\n    return 'hot' if x > 0.37 else 'cold'\n")
    phasescout("explore model.py:phase -r x=0:1 --observes label --budget 12 --path s")
    assert "2 phases" in phasescout("refine s model.py:phase --between hot cold --tolerance 0.002")
    assert Study.open("s").atlas().boundaries["x"].tolist() == pytest.approx([0.37], abs=0.004)
