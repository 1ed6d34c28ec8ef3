"""A study that any version has stored must open whole. If this fails, a new version needs a migration."""

import json
import os
import shutil
from pathlib import Path

import h5py
import numpy as np
import pytest
from stored_study import RANGES, ringing, seen, write_trace
from toy import assert_same

from phasescout import InputError, Study
from phasescout.atlas.previews import Preview
from phasescout.strategies.library import Status

HERE = Path(__file__).parent


def copied(name, tmp_path):
    return shutil.copytree(HERE / name, tmp_path / "study")


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def old(tmp_path):
    return copied("format_1_steered", tmp_path)


def test_a_lab_study_of_format_1_gives_its_phases_and_goes_on(tmp_path):
    study = Study.open(copied("format_1", tmp_path))
    atlas = study.atlas()
    good = atlas.runs[atlas.runs.status == "ok"]
    assert (len(good), [run.id for run in study.pending()]) == (12, [13])
    assert atlas.runs.reason[12] == "the fuse blew"
    assert good.groupby(good.growth > 0.5).phase.nunique().tolist() == [1, 1]
    assert len(atlas.phases) == 2
    study.tell(13, np.sin(np.arange(600) * 0.15))
    assert study.ask()[0].id == 14


@pytest.mark.parametrize("name", ["format_1_steered", "format_2"])
def test_it_opens_whole_gives_a_page_and_can_be_extended(name, tmp_path):
    folder = copied(name, tmp_path)
    expected = json.loads((folder / "expected.json").read_text())
    study = Study.open(folder, assume_unchanged=True)  # its Python may have been another
    assert seen(study) == expected
    assert study.atlas().save_html(tmp_path / "atlas.html").is_file()
    assert len(study.explore(ringing, 64, progress=False).runs) == 64
    assert_same(Study.open(folder), study)
    assert seen(study)["points"][:52] == expected["points"] and study.has_observation(study.library.good[-1])


def test_format_2_holds_the_observations_and_the_file(tmp_path):
    study = Study.open(copied("format_2", tmp_path))
    for run in study.library.good[:-1].tolist():
        np.testing.assert_allclose(study.observation(run), study.repeat(ringing, run), atol=1e-6)
    assert study.source(50).name == "trace.csv" and study.source(50).content.startswith(b"x,v")


def test_features_and_previews_are_those_in_the_old_files_before_and_after_the_migration(old):
    stored = {}
    for path in sorted(old.glob("runs/*.h5")):
        with h5py.File(path) as file:
            if "told" in file:
                rows = file["told/rows"][()]
                stored |= zip(
                    rows[:, 1], np.split(file["told/features"][()], rows[:-1, 3].cumsum()), strict=True
                )
    for _ in range(2):
        study = Study.open(old)
        good = study.library.good.tolist()
        np.testing.assert_array_equal(study.library.features[good], [stored[run] for run in good])
        assert study.library.feature_names[-4] == "mean of v"
        assert all(Preview.unpack(study.stored_preview(run)).levels.shape[1] == 2 for run in good)
        study.ask()


def test_reading_changes_no_file_and_the_migration_keeps_the_old_ones(old):
    before = files_in(old)
    Study.open(old).atlas()
    assert files_in(old) == before
    Study.open(old).fail(51)
    after = files_in(old)
    assert after[Path("runs/study.json")] == before.pop(Path("study.json"))
    assert before.items() <= after.items()
    shutil.rmtree(old / "runs")
    assert Study.open(old).library.status[51] == Status.FAILED


def test_new_measurements_must_have_the_old_channels(old, tmp_path):
    study, values = Study.open(old), ringing(0.7, 1, "open", 0.2, np.random.default_rng(0))
    write_trace(tmp_path / "other.csv", values, "x,y")
    for wrong in (values[:, [0, 1, 1]], tmp_path / "other.csv"):
        with pytest.raises(InputError, match="wrong shape"):
            study.tell(51, wrong)
    write_trace(tmp_path / "again.csv", values[:, ::-1], "v,x")
    study.tell(50, tmp_path / "again.csv")  # known already, or it would be refused
    assert not study.has_observation(50)
    study.tell(50, tmp_path / "again.csv", replace=True)
    assert study.observation(50).names == ("v", "x")


def test_runs_without_observations_cannot_be_given_other_features(old):
    with pytest.raises(InputError, match=r"(?s)observes was 'series'.*no kept observation"):
        Study(RANGES, path=old, observes=np.ptp)
    with pytest.raises(InputError, match="no kept observation"):
        Study.open(old).atlas(observes=np.ptp)
    with pytest.raises(InputError, match=r"from phasescout 0\.1"):
        Study.open(old).observation(50)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_kill_at_any_step_of_the_migration_loses_nothing(old, tmp_path):
    """The process dies just before its first, second, third... sync or rename."""
    expected = json.loads((old / "expected.json").read_text())
    for last in range(100):
        folder = shutil.copytree(old, tmp_path / str(last))
        if not (child := os.fork()):
            try:
                steps = iter(range(last, -1, -1))

                def fatal(call, steps=steps):
                    return lambda *given: call(*given) if next(steps) else os.kill(os.getpid(), 9)

                os.fsync, Path.replace = fatal(os.fsync), fatal(Path.replace)
                Study.open(folder).settle()
            finally:
                os._exit(0)
        was_killed = os.waitpid(child, 0)[1] != 0
        assert seen(Study.open(folder)) == expected
        Study.open(folder).fail(51)
        assert seen(Study.open(folder))["status"] == [*expected["status"][:51], Status.FAILED]
        if not was_killed:
            break
    assert 6 <= last < 99


def test_an_old_header_that_is_put_back_does_not_overwrite_later_runs(old):
    Study.open(old).fail(51)
    shutil.copy(old / "runs/study.json", old)
    with pytest.raises(InputError, match="has runs that came later"):
        Study.open(old).ask()
    (old / "study.json").unlink()
    assert 51 in Study.open(old).library.reasons


def test_a_file_that_is_open_in_h5py_is_not_damaged_but_a_missing_one_is_named(old):
    first, second, *_ = sorted(old.glob("runs/*.h5"))
    with h5py.File(first):
        assert len(Study.open(old).library) == 52
    second.unlink()
    with pytest.raises(InputError, match=f"lacks the file that starts with {second.name[:10]}"):
        Study.open(old)
