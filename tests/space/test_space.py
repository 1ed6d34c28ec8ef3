import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from phasescout import Choice, Fixed, InputError, Integer, Linear, Log, Study
from phasescout.space.axes import as_axis, from_config, from_text
from phasescout.space.space import Space

MIXED = {"x": (-2, 3), "rate": (1e-3, 10, "log"), "n": range(2, 6), "wall": ["open", "closed"], "dt": 0.01}


def test_each_kind_has_its_distribution():
    space = Space(MIXED)
    columns = space.columns(space.sample(4000, np.random.default_rng(0)))
    assert stats.kstest(columns["x"], stats.uniform(-2, 5).cdf).pvalue > 0.01
    assert stats.kstest(columns["rate"], stats.loguniform(1e-3, 10).cdf).pvalue > 0.01
    for name, values in (("n", [2, 3, 4, 5]), ("wall", ["closed", "open"])):
        found, counts = np.unique(columns[name], return_counts=True)
        assert found.tolist() == values
        assert stats.chisquare(counts).pvalue > 0.01


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.floats(0, 1), min_size=4, max_size=4))
def test_encoding_undoes_decoding(units):
    space, point = Space(MIXED), np.array(units)
    parameters = space.decode(point)
    assert [type(value) for value in parameters.values()] == [float, float, int, str, float]
    assert -2 <= parameters["x"] <= 3 and 1e-3 <= parameters["rate"] <= 10
    np.testing.assert_allclose(space.encode(parameters), space.snap(point[None])[0], atol=1e-12)


@pytest.mark.parametrize(
    ("short", "text", "axis"),
    [
        ([0, 1], "0:1", Linear(0, 1)),
        ((1e-3, 10, "log"), "1e-3:10:log", Log(0.001, 10)),
        ((-2, 9, "int"), "-2:9:int", Integer(-2, 9)),
        ([1, 2, 4], "1,2,4", Choice([1, 2, 4])),
        (Choice([1, 2]), "choice:1,2", Choice([1, 2])),
        ([True, False], "true,false", Choice([True, False])),
        (np.float64(0.5), "0.5", Fixed(0.5)),
        (["rk4"], "rk4", Fixed("rk4")),
    ],
)
def test_short_forms(short, text, axis):
    assert as_axis(short) == as_axis(from_text(text)) == axis


def test_yaml_numbers_that_arrive_as_text():
    space = Space(from_config({"r": ["1e-3", 1, "log"], "n": {"choice": [1, 2]}, "dt": "1e-2", "gone": None}))
    assert (space.axes, space.fixed) == ({"r": Log(0.001, 1), "n": Choice([1, 2])}, {"dt": 0.01})


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ((1, 0), "not below"),
        ((0, np.inf), "finite"),
        ((0, np.nan), "finite"),
        ((0, 1, "log"), "above 0"),
        ((0, 1, "sqrt"), "not a scale"),
        ((0, 1, 0.1), "not a range"),
        ((0.5, 3, "int"), "whole numbers"),
        ([], "one or more"),
        (["a", "a"], "different"),
        (np.linspace(0, 1, 5), "ambiguous"),
    ],
)
def test_a_bad_range_is_named(given, message):
    with pytest.raises(InputError, match=f"Parameter K: .*{message}"):
        Space({"x": (0, 1), "K": given})


@pytest.mark.parametrize("text", ["0,1", "0:a", "0:1:5", "(0,1)", "0,5:1,5"])
def test_doubtful_text_is_refused(text):
    with pytest.raises(InputError):
        from_text(text)


@pytest.mark.parametrize("ranges", [{}, {"dt": 1}, {"phase": (0, 1)}, [(0, 1)]])
def test_a_space_needs_named_ranges(ranges):
    with pytest.raises(InputError):
        Space(ranges)


@pytest.mark.parametrize(
    "constraint", ["a + b < limit", lambda a, b: a + b < 1, lambda **p: p["a"] + p["b"] < 1]
)
def test_a_constraint_leaves_the_allowed_part_uniform(constraint):
    space = Space({"a": (0, 1), "b": (0, 1), "c": (0, 1), "limit": 1}, constraint)
    points = space.sample(1000, np.random.default_rng(0))
    assert (
        stats.kstest(points[:, 0] + points[:, 1], lambda total: np.where(total < 1, total**2, 2)).pvalue
        > 0.01
    )


def test_a_box_outside_the_constraint_gives_an_allowed_point():
    space = Space({"a": (0, 1)}, "a < 0.5")
    assert space.draw(np.random.default_rng(0), np.array([0.8]), np.array([0.9]))[0] < 0.5


@pytest.mark.parametrize(
    ("constraint", "message"),
    [
        ("a > 2", "refused"),
        ("a < c", "names c"),
        ("a + 1", "compares nothing"),
        ("a.real < 1", "may hold only"),
        ("a <", "not a formula"),
        (lambda a: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_bad_constraint_is_explained(constraint, message):
    with pytest.raises(InputError, match=message):
        Space({"a": (0, 1)}, constraint).sample(1, np.random.default_rng(0))


def test_too_many_choices_are_refused_before_any_run(tmp_path):
    with pytest.raises(InputError, match=r'compound: it has 20,000 choices.*\(0, 19999, "int"\)'):
        Study({"compound": [f"c{number}" for number in range(20_000)]}, path=tmp_path)
    assert not any(tmp_path.iterdir())
