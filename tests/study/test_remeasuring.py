import numpy as np
import pytest
from toy import SQUARE, assert_same, explored

from phasescout import InputError, Study
from phasescout.features.vector import VectorFeatures

calls = []


def model(a, b):
    calls.append(a)
    return np.array([a > 0.5, b > 0.5]) + 0.01 * np.array([b, a])


def first(values):
    return {"first": values[0]}


def opened(path, observes=None, **options):
    return Study(SQUARE, path=path, observes=observes, strategy="random", **options)


@pytest.fixture
def study(tmp_path):
    return explored(model, 60, study=opened(tmp_path, "vector"))


def test_another_reading_calls_no_model_and_changes_nothing(study, tmp_path):
    stored, called = (tmp_path / "study.sqlite").read_bytes(), len(calls)
    atlas = study.atlas(observes=first)
    assert atlas.study.library.feature_names == ("first",)
    assert (
        atlas.runs.groupby(atlas.runs.a > 0.5).phase.nunique().tolist() == [1, 1] and len(atlas.phases) == 2
    )
    assert (tmp_path / "study.sqlite").read_bytes() == stored and len(calls) == called
    assert study.library.features.shape[1] == 2
    with pytest.raises(InputError, match="only read with other features"):
        atlas.study.ask()


def test_going_on_with_other_features_equals_a_study_that_always_had_them(study, tmp_path):
    switched = explored(model, 70, study=opened(tmp_path, first))
    assert_same(switched, explored(model, 70, study=opened(None, first)))
    assert_same(Study.open(tmp_path), switched)
    with pytest.raises(InputError, match="other features"):
        study.ask()


def test_leaving_out_observes_means_the_stored_one(study, tmp_path):
    assert opened(tmp_path).kind == "vector"


@pytest.mark.parametrize("vouched", [False, True])
def test_an_edited_function_measures_every_run_again(tmp_path, vouched):
    explored(model, 9, study=opened(tmp_path, lambda values: values[:1]))
    edited = opened(tmp_path, lambda values: 2 * values[1:], assume_unchanged=vouched)
    expected = [2 * model(*point)[1:] for point in edited.library.points]
    np.testing.assert_allclose(Study.open(tmp_path).library.features, expected)


def test_without_observations_an_edited_function_is_refused_unless_vouched_for(tmp_path):
    explored(model, 9, study=opened(tmp_path, lambda values: values[:1], keep_mb=0))
    with pytest.raises(InputError, match=r"(?s)the code of observes.*9 of its runs have no kept"):
        opened(tmp_path, lambda values: values[0:1] * 1)
    assert len(opened(tmp_path, lambda values: values[0:1] * 1, assume_unchanged=True).library.good) == 9


def test_features_that_take_no_run_change_nothing(study, tmp_path):
    with pytest.raises(InputError, match=r"none of the study's runs.*IndexError"):
        opened(tmp_path, lambda values: values[7])
    assert_same(Study.open(tmp_path), study)


def test_a_run_that_the_features_cannot_take_fails_until_others_can():
    def picky(values):
        return [1 / int(values[0])]

    study = explored(model, 30, study=opened(None, picky))
    assert sorted(study.library.reasons) == np.flatnonzero(study.library.points[:, 0] <= 0.5).tolist()
    study.remeasure(first)
    assert study.library.accepted.tolist() == list(range(30))
    with pytest.warns(UserWarning, match="good runs fail with these features.*ZeroDivisionError"):
        study.remeasure(picky)


def test_steering_outlasts_other_features(study):
    study.steer({0: 0})
    accepted = study.library.accepted.tolist()
    study.remeasure(first)
    assert study.library.accepted.tolist() == accepted and 0 < len(accepted) < 60


def newer(monkeypatch):
    monkeypatch.setattr(VectorFeatures, "version", "next")
    monkeypatch.setattr(
        VectorFeatures, "measure", lambda _, run: {"sum": run.values.sum(), "value 0": run[0]}
    )


def test_a_new_version_of_a_map_measures_again_once_and_runs_without_observations_keep_theirs(
    tmp_path, monkeypatch
):
    explored(model, 4, study=opened(tmp_path, "vector", keep_mb=0))
    before = explored(model, 8, study=opened(tmp_path, keep_mb=1)).library.features
    newer(monkeypatch)
    library = Study.open(tmp_path).library
    assert library.feature_names == ("value 0", "value 1", "sum")
    np.testing.assert_array_equal(library.features[:4], np.c_[before[:4], [np.nan] * 4])
    np.testing.assert_array_equal(
        library.features[4:], np.c_[before[4:, 0], [np.nan] * 4, before[4:].sum(axis=1)]
    )
    monkeypatch.setattr(VectorFeatures, "measure", None)
    np.testing.assert_array_equal(Study.open(tmp_path).library.features, library.features)
    with pytest.warns(UserWarning, match="4 good runs have no kept observation"):
        assert Study.open(tmp_path).view(first).library.good.tolist() == [4, 5, 6, 7]


def test_names_decide_the_columns_and_runs_must_agree_on_them():
    study = opened(None, dict)
    study.ask(3)
    study.tell(0, {"x": 1, "y": 2})
    study.tell(1, {"y": 4, "x": 3})
    assert study.library.features[:2].tolist() == [[1, 2], [3, 4]]
    with pytest.raises(InputError, match="wrong shape: it gives the features x, z"):
        study.tell(2, {"x": 1, "z": 2})
