import numpy as np
import pytest
from PIL import Image

from phasescout import InputError
from phasescout.observations.files import read_measurement

SERIES = [[1, 5], [3, 6], [2, 4]]


@pytest.fixture
def read_text(tmp_path):
    def read(text, kind="series"):
        (tmp_path / "trace.CSV").write_text(text)
        return read_measurement(tmp_path / "trace.CSV", kind)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "1.0,5\n3,6\n2,4\n",
        "x,T\n1,5\n3,6\n2,4\n",
        "T;X\n5,0;1,0\n6,0;3,0\n4,0;2,0\n",
        "Time (s),x,T\n0.0,1,5\n0.1,3,6\n0.2,2,4\n",
        "time,x,T\n2,2,4\n1,3,6\n0,1,5\n",
        ",t,x,T\n0,0.0,1,5\n1,0.5,3,6\n2,1.0,2,4\n",
        "t,x,T,remark\n0.00,1,5,\n0.33,3,6,door opened\n0.67,2,4,\n",
    ],
)
def test_a_table_gives_its_channels_in_the_order_of_time(read_text, text):
    assert read_text(text).in_order_of(["x", "T"]).tolist() == SERIES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,5\n3,\n", "line 3: column 'y' has no value"),
        ("x,y\n1,5\n3,6O\n2,4\n", "line 3"),
        ("time,x\n0,1\n1,2\n2,3\n9,4\n", "line 5: time steps by 7"),
    ],
)
def test_a_slip_in_a_table_is_located(read_text, text, message):
    with pytest.raises(InputError, match=message):
        read_text(text)


def test_nan_from_an_instrument_is_kept_so_that_the_run_fails(read_text):
    assert np.isnan(read_text("x\n1\nNaN\n2\n").values[1, 0])


def test_a_vector_is_a_row_or_a_column(read_text):
    assert read_text("1.0,2.0\n", "vector").values.tolist() == read_text("1\n2\n", "vector").values.tolist()
    with pytest.raises(InputError, match="one row, or one column"):
        read_text("a,b\n1,2\n3,4\n", "vector")


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA", "P", "I;16"])
def test_a_picture_gives_its_brightness(tmp_path, mode):
    levels = np.arange(12, dtype=np.uint16).reshape(3, 4) * (5000 if mode == "I;16" else 20)
    picture = Image.fromarray(levels) if mode == "I;16" else Image.fromarray(np.uint8(levels)).convert(mode)
    picture.save(tmp_path / "run.png")
    np.testing.assert_allclose(read_measurement(tmp_path / "run.png", "image").values, levels, atol=1e-3)
    with pytest.raises(InputError, match="--observes image"):
        read_measurement(tmp_path / "run.png", "series")


def test_a_stack_of_pictures_is_a_field(tmp_path):
    film = np.arange(24, dtype=np.uint8).reshape(2, 3, 4)
    Image.fromarray(film[0]).save(
        tmp_path / "run.tif", append_images=[Image.fromarray(film[1])], save_all=True
    )
    np.testing.assert_array_equal(read_measurement(tmp_path / "run.tif", "field").values, film)


@pytest.mark.parametrize("name", ["run.npy", "run.npz", "run.png", "run.xlsx"])
@pytest.mark.parametrize("content", [b"", b"1,2\n", b"PK\x03\x04"])
def test_a_file_that_is_not_what_its_name_says(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=name):
        read_measurement(tmp_path / name, "image")


def test_pickled_objects_are_not_loaded(tmp_path):
    np.save(tmp_path / "run.npy", np.array([{}]))
    with pytest.raises(InputError, match="Object arrays"):
        read_measurement(tmp_path / "run.npy", "series")
