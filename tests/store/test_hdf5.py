import subprocess
import sys

import h5py
import pytest

from phasescout.store import hdf5


@pytest.fixture
def path(tmp_path):
    hdf5.write(tmp_path / "file.h5", "test", {"x": [1, 2]}, settings={}, seed=0)
    return tmp_path / "file.h5"


@pytest.mark.parametrize("mode", ["r", "r+"])
def test_a_file_that_the_user_has_open_is_read(path, mode):
    with h5py.File(path, mode):
        assert hdf5.read(path, "test")["x"].tolist() == [1, 2]
        code = f"from phasescout.store import hdf5; hdf5.read({str(path)!r}, 'test')"
        subprocess.run([sys.executable, "-c", code], check=True)
