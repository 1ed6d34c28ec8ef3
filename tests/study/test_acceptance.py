import copy

import numpy as np
import pytest
from toy import SQUARE, assert_same, explored, steps

from phasescout import InputError, Study
from phasescout.tables.writing import write_spreadsheet


def is_left(study):
    return study.library.points[:, 0] < 0.5


def saved(study, path, left, right):
    """The file as the atlas page writes it."""
    ids = study.library.good
    scores = np.where(is_left(study)[ids], left, right)
    write_spreadsheet(path, {"id": ids, "phase": 0 * ids, "score": scores, "check": study.run_checks(ids)})
    return path


@pytest.fixture(scope="module")
def first_runs():
    return explored(steps, 96)


@pytest.fixture
def study(first_runs):
    return copy.deepcopy(first_runs)


def test_a_score_is_the_probability_of_acceptance(tmp_path):
    study = explored(steps, 100, strategy="random")
    study.steer(saved(study, tmp_path / "scores.csv", left=0.25, right=1))
    explored(steps, 700, study=study)
    accepted, left = np.isin(np.arange(700), study.library.accepted), is_left(study)
    assert accepted[~left].all()
    assert accepted[left].mean() == pytest.approx(0.25, abs=0.07)


@pytest.mark.parametrize("strategy", ["scout", "paper"])
def test_the_next_runs_go_where_the_scores_are_high(strategy, tmp_path):
    first, shares = explored(steps, 480, strategy=strategy), []
    for left, right in ((1, 0), (0, 1)):
        study = copy.deepcopy(first)
        explored(steps, 800, study=study, scores=saved(study, tmp_path / "scores.csv", left, right))
        shares.append(is_left(study)[480:].mean())
    assert shares[0] > shares[1] + 0.25


def test_scores_by_phase_number_mean_the_phases_of_the_present_atlas(study):
    runs = study.atlas().runs
    study.steer({1: 0})
    assert study.library.accepted.tolist() == runs["id"][runs["phase"] != 1].tolist()
    study.steer({})
    assert len(study.library.accepted) == 96


def test_steering_is_durable_and_the_same_scores_again_change_nothing(study, tmp_path):
    scores = saved(study, tmp_path / "scores.csv", 0.3, 1)
    explored(steps, 96, path=tmp_path / "study")
    explored(steps, 110, path=tmp_path / "study", scores=scores)
    explored(steps, 130, path=tmp_path / "study", scores=scores)
    assert_same(
        explored(steps, 150, path=tmp_path / "study"), explored(steps, 150, study=study, scores=scores)
    )


def test_the_scores_of_another_model_are_refused_although_the_points_are_the_same(study, tmp_path):
    other = explored(lambda a, b: [a, b], 8)
    np.testing.assert_array_equal(other.library.points, study.library.points[:8])
    with pytest.raises(InputError, match="line 2: run 0 is not"):
        study.steer(saved(other, tmp_path / "scores.csv", 1, 0.5))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("0,0", "every score is 0"),
        ("0,2", "from 0 to 1"),
        ("96,1", "run 96"),
        ("0,1\n0,0.5", "second"),
        ("0,", "no score for run 0"),
    ],
)
def test_a_bad_file_changes_nothing(study, tmp_path, rows, message):
    (tmp_path / "scores.csv").write_text(f"id,score\n{rows}\n")
    with pytest.raises(InputError, match=message):
        study.steer(tmp_path / "scores.csv")
    assert len(study.library.accepted) == 96


def test_scores_whose_favoured_runs_have_all_failed_reject_nothing(study, tmp_path):
    (tmp_path / "scores.csv").write_text("id,score\n0,1\n1,0\n1,0\n")
    study.steer(tmp_path / "scores.csv")
    study.fail(0, replace=True)
    explored(steps, 120, study=study)
    assert np.isin(np.arange(96, 120), study.library.accepted).all()


def test_phase_numbers_are_checked_and_explore_does_not_take_them(study):
    with pytest.raises(InputError, match="no phase 99"):
        study.steer({99: 1})
    with pytest.raises(InputError, match="phase numbers change"):
        explored(steps, 10, study=Study(SQUARE), scores={0: 1})
