import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from toy import SQUARE, assert_same, explored, steps

from phasescout import InputError, Observation, Study
from phasescout.running.pace import Pace
from phasescout.running.reruns import phases_so_far


def test_a_slow_run_holds_up_no_other_and_each_can_be_repeated():
    first, others_ended, calls = Study(SQUARE).ask()[0].parameters["a"], threading.Event(), []

    def model(a, b, rng):
        calls.append(a)
        if len(calls) == 80:
            others_ended.set()
        assert a != first or others_ended.wait(120)
        return steps(a, b, rng)

    with ThreadPoolExecutor(4) as threads:
        study = explored(model, 80, workers=threads)
    assert len(study.library.good) == len(calls) == 80
    for run in range(80):
        np.testing.assert_array_equal(study.repeat(steps, run), study.observation(run))


def test_more_workers_than_the_batch_or_the_patience_all_start_at_once():
    everyone = threading.Barrier(40)
    with ThreadPoolExecutor(40) as threads:
        study = explored(lambda a, b: [a, everyone.wait(120)], 40, workers=threads)
    assert len(study.library.good) == 40


def test_the_reserve_covers_a_pause_of_the_search_but_not_the_first_one(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    pace = Pace()
    for seconds in (30, 2, 1):
        with pace.pause():
            now[0] += seconds
    now[0] = 100
    pace.count(1)
    assert pace.reserve(256) == 0
    for _ in range(2499):
        pace.count(1)
    assert 2 * 25 <= pace.reserve(256) < 150 and pace.reserve(16) == 16
    pace.count(256)
    assert pace.reserve(256) >= 250


def test_features_are_computed_on_the_workers():
    study = Study(SQUARE, observes=lambda values: [os.getpid()])
    explored(lambda a, b: [a], 3, study=study, workers=1)
    assert os.getpid() not in study.library.features


@pytest.mark.parametrize("keep_mb", [32, 0])
def test_runs_that_set_out_together_get_the_same_columns_and_units(keep_mb):
    times = np.arange(200.0)
    wave = np.c_[np.sin(times / 3), 5 + np.sin(times / 3)]

    def model(a, b):
        if a < 0.5:
            return Observation(wave, times=times, names=("x", "y"), time_unit="s")
        return Observation(wave[:, ::-1], times=1000 * times, names=("y", "x"), time_unit="ms")

    with ThreadPoolExecutor(8) as threads:
        library = explored(model, 8, study=Study(SQUARE, keep_mb=keep_mb), workers=threads).library
    assert len(library.good) == 8
    np.testing.assert_allclose(library.features, library.features[[0] * 8], atol=1e-6)


class Licence:
    """Its server answers `calls` times."""

    calls = 0


def licensed(a, b, rng):
    if a > 0.9:
        raise OverflowError("diverged")
    Licence.calls -= 1
    if Licence.calls < 0:
        raise OSError(f"no licence after {-Licence.calls} tries")
    return steps(a, b, rng)


@pytest.mark.parametrize(("budget", "workers"), [(300, None), (300, ThreadPoolExecutor(6)), (46, None)])
def test_an_outage_stops_the_study_and_leaves_no_failure_behind(budget, workers):
    study, Licence.calls = Study(SQUARE, observes="vector"), 34
    for _ in range(2):
        with pytest.raises(InputError, match=r"outage.*\n  OSError: no licence"):
            explored(licensed, budget, study=study, workers=workers)
        assert len(study.library.good) == 34 and len(study.library) < 90
        assert set(study.library.reasons.values()) <= {"OverflowError: diverged"}
    Licence.calls = 1000
    library = explored(licensed, 90, study=study, workers=workers).library
    assert sorted(library.reasons) == np.flatnonzero(library.points[:, 0] > 0.9).tolist()


def test_the_control_for_an_outage_is_no_rerun_with_another_seed():
    def unseeded(a, b):
        return licensed(0, b, np.random.default_rng(0))

    study, Licence.calls = Study(SQUARE, observes="vector", strategy="random"), 20
    with pytest.raises(InputError, match="outage"):
        explored(unseeded, 40, study=study, batch=4)
    Licence.calls = 1000
    atlas = study.explore(unseeded, 40, progress=False)
    assert atlas.runs.duplicated(["a", "b"]).sum() == 1
    assert set(atlas.phases.check) == {"not rerun"} and atlas.runs.repeat_of.isna().all()


@pytest.mark.parametrize("workers", [None, ThreadPoolExecutor(16)])
@pytest.mark.parametrize("fails", [lambda a, rng: a > 0.15, lambda a, rng: rng.random() < 0.7])
def test_many_failures_are_no_outage(fails, workers):
    def model(a, b, rng):
        assert not fails(a, rng)
        time.sleep(0.002)  # so failures overtake
        return [a]

    for seed in range(3):
        study = Study(SQUARE, observes="vector", strategy="random", seed=seed)
        explored(model, 150, study=study, workers=workers, patience=150)
        assert len(study.library) == 150 and not study.pending()


def test_an_outage_during_a_retry_leaves_its_runs_pending():
    study, Licence.calls = Study(SQUARE, observes="vector", strategy="random"), 1000
    failed = sorted(explored(licensed, 30, study=study).library.reasons)
    Licence.calls = 0
    with pytest.raises(InputError, match="outage"):
        study.retry(lambda a, b, rng: licensed(0, b, rng), progress=False)  # the licence comes first
    assert failed and study.library.pending.tolist() == failed and not study.library.reasons


def test_retry_makes_failed_runs_again_by_reason_or_id(tmp_path):
    def model(a, b, rng):
        if Licence.calls and max(a, b) > 0.8:
            raise ValueError(f"too hot in zone 2 at {a}" if a > 0.8 else "too wet")
        return steps(a, b, rng)

    study, Licence.calls = Study(SQUARE, observes="vector", strategy="random"), 1
    reasons = dict(explored(model, 28, study=study).library.reasons)
    wet = [run for run, reason in reasons.items() if "wet" in reason]
    with pytest.raises(InputError, match="No reason holds 'cold'"):
        study.retry(model, reason="cold")
    with pytest.raises(InputError, match="has not failed"):
        study.retry(model, study.library.good[:1])
    Licence.calls = 0
    study.retry(model, reason="zone 2 at …", progress=False)
    assert sorted(study.library.reasons) == wet
    study.retry(model, wet[0], progress=False)
    assert sorted(study.library.reasons) == wet[1:] != []
    study.retry(model, progress=False)
    assert_same(study, explored(steps, 28, strategy="random"))


FINITE = {"a": (0, 2, "int"), "b": ["left", "right"]}


@pytest.mark.parametrize(
    ("model", "most", "least"),
    [
        (lambda a, b: [float(a > 0)], 70, 6),
        (lambda a, b, rng: [(a > 0) + 0.01 * rng.normal()], 140, 60),
        (lambda a, b, rng: [(rng.random() < a / 2) + 0.01 * rng.normal()], 150, 150),
    ],
)
def test_a_finite_space_is_run_until_its_reruns_agree(model, most, least):
    study = explored(model, 150, ranges=FINITE)
    assert len(np.unique(study.space.snap(study.library.points), axis=0)) == 6
    assert phases_so_far(study).count > 1
    assert least <= len(study.library) <= most
    assert len(study.library) == len(explored(model, 150, study=study).library)
