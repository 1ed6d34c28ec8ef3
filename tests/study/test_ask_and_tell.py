import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress

import numpy as np
import pytest
from toy import SQUARE, assert_same, quick, steps

from phasescout import InputError, Study


@pytest.fixture(params=["memory", "folder"])
def study(request, tmp_path):
    return Study(SQUARE, observes="vector", path=tmp_path / "study" if request.param == "folder" else None)


def measured(run):
    return steps(**run.parameters, rng=np.random.default_rng(run.id))


def test_telling_twice_changes_nothing_and_a_conflict_is_refused(study):
    study.ask(3)
    study.tell(0, [1.0, 2.0])
    study.tell(0, np.array([1, 2], np.int16))
    study.fail(1, "spilt")
    study.fail(1, "spilt again")
    for wrong in (lambda: study.tell(0, [1.0, 3.0]), lambda: study.fail(0), lambda: study.tell(1, [1, 2])):
        with pytest.raises(InputError, match="already has"):
            wrong()
    assert study.library.accepted.tolist() == [0]
    assert study.library.features[0].tolist() == [1, 2]
    assert study.library.reasons == {1: "spilt"}
    assert [run.id for run in study.pending()] == [2]


def test_a_batch_is_told_as_its_runs_are_one_by_one(study):
    single = Study(SQUARE, observes="vector")
    runs = study.ask(6)[::-1]
    observations = np.array([measured(run) for run in runs])
    observations[2] = np.nan
    single.ask(6)
    for run, observation in zip(runs, observations, strict=True):
        single.tell(run.id, observation)
    study.tell(runs[:3], observations[:3])
    study.tell(np.array([2, 1, 0]), list(observations[3:]))
    assert_same(study, single)


def refilled(row, buffer=np.empty(6)):  # noqa: B008
    buffer[:] = row.ravel()
    row[:] = 0
    return buffer


def picky(row):
    if row[0, 0] == 24:
        raise ValueError("not this one")
    return row.ravel()


FUNCTIONS = {
    "doubles": lambda row: row / 2,
    "singles": lambda row: row.astype(np.float32),
    "whole numbers": lambda row: row.astype(int),
    "names": lambda row: {"sum": row.sum()},
    "one buffer": refilled,
    "a failure": lambda row: np.where(row == 25, np.nan, row),
    "a wrong shape": lambda row: np.ones(2 + (row[0, 0] >= 18)),
    "an error": picky,
}


@pytest.mark.parametrize("steering", [None, lambda features: 0.5])
@pytest.mark.parametrize("dtype", [np.float32, np.int16])
@pytest.mark.parametrize("function", FUNCTIONS)
def test_the_rows_of_an_array_are_told_to_a_function_as_one_by_one(function, dtype, steering):
    together, single = (Study(SQUARE, observes=FUNCTIONS[function], steering=steering) for _ in range(2))
    rows, ids = np.arange(36, dtype=dtype).reshape(6, 3, 2), [5, 1, 3, 0, 4, 2]
    together.ask(6), single.ask(6)
    with suppress(ValueError, InputError):
        for run, row in zip(ids, rows.copy(), strict=True):
            single.tell(run, row)
    refusal = pytest.raises((ValueError, InputError), match="This was run")
    with refusal if single.pending() else nullcontext():
        for part in (slice(3), slice(3), slice(3, 6)):
            together.tell(ids[part], rows[part].copy())
    assert_same(together, single)
    assert together.library.features.dtype == single.library.features.dtype
    assert together.run_checks(ids[:3]) == single.run_checks(ids[:3])
    for run, row in zip(ids[:3], rows, strict=False):
        np.testing.assert_array_equal(together.observation(run).as_returned(), row, strict=True)


def test_an_id_that_comes_twice_in_a_batch_keeps_its_first_result():
    study = Study(SQUARE, observes=np.asarray)
    study.ask(2)
    with pytest.raises(InputError, match="already has"):
        study.tell([0, 0], np.eye(2))
    assert study.library.features[0].tolist() == [1, 0]


@pytest.mark.parametrize("other", [(-0.1, 0.3), (1, 9, "int"), 7])
def test_runs_that_are_asked_together_have_the_parameters_of_each_alone(other):
    study = Study({"a": (0.1, 0.7), "b": other})
    assert study.ask(30) == study.pending()


def test_a_refusal_keeps_the_batchs_earlier_runs_and_a_miscount_none(study):
    study.ask(3)
    for ids, observations in ([0, 1], [[1, 2]]), ([0, 7], [[1, 2]] * 2), ([0], {"x": 1}), ([0], 1.5):
        with pytest.raises(InputError):
            study.tell(ids, observations)
    assert len(study.pending()) == 3
    with pytest.raises(InputError, match="This was run 1"):
        study.tell(range(3), [[1, 2], [1, 2, 3], [3, 4]])
    assert [run.id for run in (Study.open(study.path) if study.path else study).pending()] == [1, 2]
    study.tell(range(3), [[1, 2], [2, 3], [3, 4]])
    assert not study.pending()


@pytest.mark.parametrize("run", [3, -1, 0.5, "0", None, True])
def test_an_unknown_id_is_refused(study, run):
    study.ask(3)
    with pytest.raises(InputError):
        study.tell(run, [1.0])
    assert len(study.pending()) == 3


def test_nan_fails_a_run_but_a_wrong_shape_leaves_it_pending(study):
    study.ask(4)
    study.tell(0, [1.0, 2.0])
    study.tell(1, [1.0, np.nan])
    study.tell(2, np.ma.masked_array([1, 2], [False, True]))
    for observation in ([1.0, 2.0, 3.0], None, "text", [[1.0], [1.0, 2.0]]):
        with pytest.raises(InputError, match="wrong shape"):
            study.tell(3, observation)
    assert study.library.reasons == dict.fromkeys([1, 2], "the observation holds NaN")
    assert [run.id for run in study.pending()] == [3]


def test_a_wrong_first_measurement_can_be_corrected(study, tmp_path):
    study.ask(2)
    study.tell(0, [1.0, 2.0, 3.0])
    study.tell(0, [1.0, 2.0], replace=True)
    study.tell(1, [3.0, 4.0])
    assert study.library.features.tolist() == [[1, 2], [3, 4]]
    if (tmp_path / "study").exists():
        assert_same(Study.open(tmp_path / "study"), study)


def test_importing_twice_adds_one_run(study):
    ids = [study.add({"a": 0.25, "b": 1}, values) for values in ([1.0], [1.0], [2.0])]
    assert ids == [0, 0, 1]
    assert study.run(1).parameters == {"a": 0.25, "b": 1}
    with pytest.raises(InputError, match=r"Parameter b: 1\.5 is not a number from 0 to 1"):
        study.add({"a": 0.25, "b": 1.5}, [1.0])


@pytest.mark.parametrize("strategy", ["scout", "paper"])
def test_the_order_of_telling_does_not_matter(strategy):
    forward, backward = (Study(SQUARE, observes="vector", strategy=quick(strategy)) for _ in range(2))
    for study, step in ((forward, 1), (backward, -1)):
        for _ in range(3):
            for run in study.ask(120)[::step]:
                study.tell(run.id, measured(run))
    assert_same(forward, backward)


def test_threads_may_tell_at_once(study):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda run: study.tell(run.id, measured(run)), study.ask(24)))
    assert study.library.accepted.tolist() == list(range(24))


def test_an_observation_may_be_overwritten_after_it_was_told():
    study, buffer = Study(SQUARE, observes=lambda values: values, strategy="random"), np.zeros(2)
    for run in study.ask(2):
        buffer[:] = run.id
        study.tell(run.id, buffer)
    assert study.library.features.tolist() == [[0, 0], [1, 1]]


def test_a_copy_of_a_study_goes_on_alike():
    study = Study(SQUARE, observes="vector")
    for run in study.ask(40):
        study.tell(run.id, measured(run))
    assert pickle.loads(pickle.dumps(study)).ask(3) == study.ask(3)


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import phasescout", "numpy"),
        ("from phasescout.cli import app; app(['--help'], standalone_mode=False)", "numpy rich"),
        (
            "from phasescout import Study; from phasescout.strategies.random import RandomStrategy;"
            "study = Study({'a': (0, 1)}, observes=abs, strategy=RandomStrategy());"
            "study.ask(); study.tell(0, 1)",
            "h5py pandas scipy phasescout.atlas phasescout.features",
        ),
    ],
)
def test_nothing_heavy_is_imported_until_it_is_used(code, unwanted):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "phasescout" in loaded
    assert not {"torch", "numba", "matplotlib", *unwanted.split()} & set(loaded)
