import copy
import pickle
import threading

import numpy as np
import pandas as pd
import pytest
from scipy.integrate import solve_ivp
from toy import SQUARE, explored, steps

from phasescout import InputError, Study
from phasescout.store import scratch

WAVE = np.sin(np.arange(600).reshape(300, 2) * 0.2)


@pytest.fixture(params=["memory", "folder"])
def told(request, tmp_path):
    """A study that was told one observation; if it has a folder, as it is read from there."""

    def tell(observation, **options):
        path = tmp_path / "study" if request.param == "folder" else None
        study = Study(SQUARE, path=path, strategy="random", **options)
        study.tell(study.ask()[0].id, observation)
        return Study.open(path) if path else study

    return tell


@pytest.mark.parametrize("observes", ["series", np.ptp])
@pytest.mark.parametrize("dtype", ["f4", ">f8", "i2"])
def test_an_array_is_kept_exactly(told, observes, dtype):
    values = np.asfortranarray((1000 * WAVE).astype(dtype))
    kept = np.asarray(told(values, observes=observes).observation(0))
    assert kept.dtype == values.dtype and np.array_equal(kept, values)


def test_it_is_kept_before_the_users_function_can_alter_it(told):
    def spoiling(values):
        values[:] = 0
        return [1.0]

    np.testing.assert_array_equal(told(WAVE.copy(), observes=spoiling).observation(0), WAVE)


def test_a_table_comes_back_with_its_names_and_times(told):
    table = pd.DataFrame(WAVE, pd.Index(np.arange(300) / 4, name="time"), ["prey", "predators"])
    study = told(table)
    pd.testing.assert_frame_equal(study.observation(0).as_returned(), table)
    assert study.channels == ["prey", "predators"]


def test_a_file_is_kept_with_its_name_and_bytes(told, tmp_path):
    (file := tmp_path / "träce.csv").write_text("x;y\r\n" + "1,5;2\r\n0,5;1\r\n" * 20)
    study, content = told(file), file.read_bytes()
    file.unlink()
    assert (study.source(0).name, study.source(0).content) == (str(file), content)
    assert study.observation(0).values[0].tolist() == [1.5, 2]


def test_a_run_that_failed_through_nan_keeps_its_observation(told):
    study = told(np.r_[WAVE, [[np.nan, 0]]])
    assert study.library.reasons == {0: "the observation holds NaN"} and len(study.observation(0)) == 301


def test_a_large_run_is_thinned_and_marked_but_measured_whole(told):
    study = told(WAVE, keep_mb=0.002, observes=len)
    assert study.library.features.tolist() == [[300]]
    assert study.observation(0).is_thinned
    np.testing.assert_array_equal(study.observation(0), WAVE[-125:])


@pytest.mark.parametrize(
    ("observation", "options"),
    [(WAVE, {"keep_mb": 0}), ({"x": WAVE, "lock": threading.Lock()}, {"observes": len})],
)
def test_what_is_not_kept_says_so(told, observation, options):
    study = told(observation, **options)
    assert study.library.good.tolist() == [0] and not study.has_observation(0)
    with pytest.raises(InputError, match="No observation of run 0 was kept"):
        study.observation(0)


def test_a_folder_remembers_to_keep_none(tmp_path):
    Study(SQUARE, path=tmp_path, keep_mb=0).ask()
    Study.open(tmp_path).tell(0, WAVE)
    assert not Study.open(tmp_path).has_observation(0)


@pytest.mark.parametrize("size", [-1, True, "all", float("nan"), 1e6])
def test_a_bad_size_is_refused(size):
    with pytest.raises(InputError, match="keep_mb is"):
        Study(SQUARE, keep_mb=size)


def test_a_correction_of_the_times_alone_is_another_result(told):
    study = told((np.arange(300.0), WAVE))
    with pytest.raises(InputError, match="different result"):
        study.tell(0, (np.arange(300.0) / 2, WAVE))
    study.tell(0, (np.arange(300.0) / 2, WAVE), replace=True)
    assert study.observation(0).times[1] == 0.5


def test_a_solvers_result_is_rebuilt_for_the_users_function(told):
    solved = solve_ivp(lambda t, y: -y, (0, 1), [1.0], max_step=0.01)
    view = told(solved).view(lambda result: {"end": result.y[0, -1], "until": result.t[-1]})
    assert view.library.feature_names == ("end", "until")
    np.testing.assert_allclose(view.library.features, [[np.exp(-1), 1]], rtol=1e-5)


def test_any_run_can_be_repeated_and_copies_hold_the_observations_that_are_on_disk(monkeypatch):
    monkeypatch.setattr(scratch, "BUFFER_BYTES", 1000)
    study = explored(steps, 50)
    for each in (study, copy.deepcopy(study), pickle.loads(pickle.dumps(study))):
        for run in range(50):
            np.testing.assert_array_equal(each.observation(run), each.repeat(steps, run))


def test_a_full_temporary_disk_costs_observations_and_no_run(monkeypatch):
    def full(self):
        raise OSError("It is full.")

    monkeypatch.setattr(scratch, "BUFFER_BYTES", 1000)
    monkeypatch.setattr(scratch.Scratch, "_spill", full)
    with pytest.warns(UserWarning, match="It is full"):
        study = explored(steps, 20)
    assert len(study.library.good) == 20 and study.has_observation(0) and not study.has_observation(19)
