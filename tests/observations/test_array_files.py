import wave

import h5py
import hdf5storage
import numpy as np
import pytest
from scipy.io import savemat

from phasescout import InputError
from phasescout.observations.files import read_observation
from phasescout.observations.matching import matched

TIMES = np.arange(50) / 4
PATH = np.c_[np.sin(TIMES), np.cos(TIMES)]


def save_hdf5(path, entries):
    with h5py.File(path, "w") as file:
        file.update({f"run/{name}": value for name, value in entries.items()})


WRITERS = {
    "numpy.npz": lambda path, entries: np.savez(path, **entries),
    "version5.mat": savemat,
    "struct.mat": lambda path, entries: savemat(path, {"run": entries}),
    "version7.3.mat": lambda path, entries: hdf5storage.savemat(
        str(path), entries, store_python_metadata=False, truncate_existing=True
    ),
    "group.h5": save_hdf5,
}


@pytest.fixture(params=WRITERS)
def read(request, tmp_path):
    def read(kind="series", **entries):
        WRITERS[request.param](tmp_path / request.param, entries)
        return read_observation(tmp_path / request.param, kind)

    return read


@pytest.mark.parametrize(
    "entries",
    [
        {"t": TIMES, "y": PATH},
        {"t": TIMES, "y": PATH.T},
        {"a": PATH[:, 0], "b": PATH[:, 1], "time": TIMES},
        {"y": PATH, "dt": 0.25},
        {"y": PATH, "Fs": 4.0},
    ],
)
def test_values_and_their_times(read, entries):
    found = matched(read(**entries), ["a", "b"] if "a" in entries else None)
    np.testing.assert_array_equal(found.values, PATH)
    np.testing.assert_array_equal(found.times, TIMES)
    assert not found.notes


def test_a_field_keeps_the_order_of_its_axes(read):
    film = np.random.default_rng(0).random((3, 8, 9))
    np.testing.assert_array_equal(read("field", u=film).values, film)
    found = read("field", x=np.arange(9.0), t=TIMES[:3], u=film)
    np.testing.assert_array_equal(found.values.squeeze(), film)
    assert found.times.tolist() == TIMES[:3].tolist() and "'x'" in found.notes[0]


def test_nothing_is_left_out_in_silence(read):
    assert "'gain'" in read(y=PATH, gain=2.0).notes[0]
    with pytest.raises(InputError, match="differ in shape"):
        read(a=PATH[:, 0], b=PATH[:20, 1])
    with pytest.raises(InputError, match="transposed"):
        read(y=PATH.T)


def test_attributes_of_hdf5_give_the_rate_or_the_unit(tmp_path):
    with h5py.File(tmp_path / "run.h5", "w") as file:
        file.create_dataset("v", data=PATH).attrs["sample_rate"] = 4
    np.testing.assert_array_equal(read_observation(tmp_path / "run.h5", "series").times, TIMES)
    with h5py.File(tmp_path / "run.h5", "a") as file:
        del file["v"].attrs["sample_rate"]
        file.create_dataset("time", data=TIMES).attrs["units"] = "ms"
    assert read_observation(tmp_path / "run.h5", "series").time_unit == "ms"


def test_pickled_objects_are_not_loaded(tmp_path):
    np.save(tmp_path / "run.npy", np.array([{}]))
    with pytest.raises(InputError, match="Object arrays"):
        read_observation(tmp_path / "run.npy", "series")


@pytest.mark.parametrize("width", [1, 2, 3, 4])
def test_sound_of_any_depth_is_a_share_of_full_scale(tmp_path, width):
    levels = np.rint(PATH * 2 ** (8 * width - 2)).astype(int) + 128 * (width == 1)
    with wave.open(str(tmp_path / "run.wav"), "wb") as file:
        file.setparams((2, width, 4, 0, "NONE", ""))
        file.writeframes(b"".join(int(x).to_bytes(width, "little", signed=width > 1) for x in levels.flat))
    found = read_observation(tmp_path / "run.wav", "series")
    np.testing.assert_allclose(found.values, PATH / 2, atol=2.0 ** (-8 * width))
    assert (found.times.tolist(), found.time_unit) == (TIMES.tolist(), "s")


@pytest.mark.parametrize("mode", ["r", "r+"])
def test_a_file_that_this_process_holds_open_is_read(tmp_path, mode):
    with h5py.File(tmp_path / "run.h5", "w") as file:
        file["x"] = np.sin(np.arange(50))
    with h5py.File(tmp_path / "run.h5", mode) as held:
        found = read_observation(tmp_path / "run.h5", "series")
        np.testing.assert_array_equal(found.values.ravel(), held["x"])
