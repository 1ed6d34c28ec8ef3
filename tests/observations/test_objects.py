from collections import deque, namedtuple
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import phasescout
from phasescout import InputError, Observation, Study
from phasescout.observations.intake import ReadingWarning
from phasescout.observations.kinds import SHAPES
from phasescout.observations.objects import RunFailed, as_observation
from phasescout.observations.times import evenly_sampled

TIMES = np.arange(200) * 0.25
X, N = np.sin(TIMES).astype(np.float32), np.arange(200) % 7
Result = namedtuple("Result", "t x n")

SERIES = {
    "dict": {"TIME": TIMES.tolist(), "x": X, "n": N},
    "dict with a setting": {"t": TIMES, "x": X, "n": N, "gain": 0.5, "solver": "rk4"},
    "pair": (TIMES, {"x": X, "n": N}),
    "named tuple": Result(TIMES, X, N),
    "records": [{"t": t, "x": x, "n": n} for t, x, n in zip(TIMES.tolist(), X, N.tolist(), strict=True)],
    "structured": np.rec.fromarrays([TIMES, X, N], names="t,x,n"),
    "column": pd.DataFrame({"x": X, "time": TIMES, "n": N}),
    "column of a filtered table": pd.DataFrame({"x": X, "time": TIMES, "n": N}, index=np.arange(200) * 2),
    "column of text": pd.DataFrame({"x": X, "time": TIMES, "n": N, "solver": "rk4"}),
    "index": pd.DataFrame({"x": X, "n": N}, index=TIMES),
    "durations": pd.DataFrame({"x": X, "n": N}, index=pd.to_timedelta(TIMES, "s")),
    "dates": pd.DataFrame({"when": pd.date_range("2020-01-01", periods=200, freq="250ms"), "x": X, "n": N}),
    "stated": Observation(np.c_[X, N].tolist(), list(TIMES), ["x", "n"]),
}


def assert_same(again, original):
    if isinstance(original, pd.DataFrame):
        pd.testing.assert_frame_equal(again, original)
    elif isinstance(original, pd.Series):
        pd.testing.assert_series_equal(again, original)
    elif isinstance(original, dict):
        assert list(again) == list(original)
        assert_same(list(again.values()), list(original.values()))
    elif isinstance(original, list | tuple):
        assert isinstance(again, list) == isinstance(original, list)
        for one, other in zip(again, original, strict=True):
            assert_same(one, other)
    else:
        assert type(again) is type(original)
        np.testing.assert_array_equal(again, original, strict=True)


@pytest.mark.parametrize("name", SERIES)
def test_every_way_to_hold_a_series_gives_the_same_observation(name, stored):
    found = stored(as_observation(SERIES[name], "series"))
    assert found.names == ("x", "n")
    np.testing.assert_array_equal(np.c_[found.times, found.values], np.c_[TIMES, X, N])
    assert as_observation(found, "series") is found
    if name != "stated":
        assert_same(found.as_returned(), SERIES[name])
        assert found.nbytes < 3.5 * TIMES.nbytes or name in (
            "column of a filtered table",
            "durations",
            "dates",
        )


HOURS = pd.date_range("2020-03-28", periods=200, freq="h", tz="Europe/Paris")
DAYS = [date(2020, 1, 1) + timedelta(days=day) for day in range(200)]


@pytest.mark.parametrize(
    ("returned", "step"),
    [
        (pd.DataFrame({"n": N}, HOURS), 3600),
        (pd.DataFrame({"when": HOURS, "n": pd.array(N, "Int64")}), 3600),
        (pd.DataFrame({"n": pd.Categorical(N)}, pd.period_range("2020", periods=200, freq="M")), 1),
        ({"day": DAYS, "n": N}, 1),
        ((range(0, 400, 2), deque(N.tolist())), 2),
        ((TIMES, N, X), 0.25),
    ],
)
def test_dates_ranges_and_pandas_own_types(returned, step, stored):
    assert evenly_sampled(as_observation(returned, "series"))[1] == step
    for kind in ("series", "custom"):
        found = stored(as_observation(returned, kind))
        again = found.as_returned()
        assert again.equals(returned) if isinstance(returned, pd.DataFrame) else repr(again) == repr(returned)
        assert found.thinned(300).as_returned() is not None
    np.testing.assert_array_equal(as_observation(found, "series").values[:, 0], N)


LEAVES = st.one_of(
    st.none(),
    st.text(max_size=3),
    st.integers(),
    st.floats(),
    st.booleans(),
    arrays(st.sampled_from([bool, "u1", "i8", "f4", float, complex]), array_shapes(min_side=0, max_side=4)),
)
OBJECTS = st.recursive(
    LEAVES,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.lists(inner, max_size=3).map(tuple)
        | st.dictionaries(st.sampled_from(["t", "x", "a/b", 3]), inner, max_size=3)
    ),
    max_leaves=6,
)


@pytest.mark.filterwarnings("error")
def test_anything_plain_is_kept_exactly_or_refused_in_words(stored):
    @settings(max_examples=300, deadline=None, derandomize=True)
    @given(OBJECTS)
    def check(returned):
        for kind in ("custom", *SHAPES):
            try:
                found = as_observation(returned, kind)
            except (InputError, RunFailed):
                assert kind != "custom"
            else:
                assert_same(stored(found).as_returned(), returned)

    check()


def test_a_dataclass_is_kept_and_an_unknown_object_says_that_it_is_not(stored):
    @dataclass
    class Outcome:
        path: np.ndarray

    np.testing.assert_array_equal(stored(as_observation(Outcome(X), "custom")).as_returned().path, X)
    np.testing.assert_array_equal(as_observation(Outcome(X), "series").values[:, 0], X)
    with pytest.raises(InputError, match="returned a slice, which cannot be kept"):
        stored(as_observation({"rule": slice(3)}, "custom")).as_returned()


@pytest.mark.parametrize("kind", ["series", "custom"])
def test_neither_a_reused_buffer_nor_a_careless_function_changes_what_is_kept(kind):
    buffer = X.copy()
    found = as_observation(buffer, kind)
    buffer[:] = 0
    found.as_returned()[:] = 0
    np.testing.assert_array_equal(np.asarray(found), X, strict=True)


@pytest.mark.parametrize("returned", [{"a": 1, "b": 2.5}, pd.Series({"a": 1, "b": 2.5})])
@pytest.mark.parametrize("kind", ["series", "vector"])
def test_named_numbers_are_a_vector(returned, kind):
    found = as_observation(as_observation(returned, kind), kind)
    assert (found.kind, found.names, found.values.tolist()) == ("vector", ("a", "b"), [1, 2.5])


def test_a_kept_observation_can_be_read_as_another_kind(stored):
    wide = np.random.default_rng(0).random((200, 9))
    kept = stored(as_observation((TIMES, wide), "custom"))
    for kind in ("field", "phases", "series"):
        kept = stored(as_observation(kept, kind))
        assert kept.kind == kind
        np.testing.assert_array_equal(np.c_[kept.times, kept.values], np.c_[TIMES, wide])
    with pytest.raises(InputError, match="particles"):
        as_observation(kept, "particles")


@pytest.mark.parametrize("returned", [[1.0, np.nan] * 9, np.ma.masked_less(X, 0), {"a": np.inf}])
def test_nan_and_infinity_fail_the_run_which_is_still_kept(returned):
    with pytest.raises(RunFailed, match=r"holds (NaN|infinity)") as caught:
        as_observation(returned, "series")
    assert caught.value.observation.values.size


def test_a_thinned_series_keeps_its_end_and_a_field_its_span(stored):
    series = stored(as_observation({"t": TIMES, "x": X}, "series").thinned(600))
    assert series.is_thinned and series.nbytes <= 600
    assert_same(series.as_returned(), {"t": TIMES[-50:], "x": X[-50:]})
    frames = np.random.default_rng(0).random((100, 8, 8))
    field = stored(as_observation(frames, "field").thinned(6000))
    assert field.nbytes <= 6000 and field.times[0] < 10 and field.times[-1] == 99
    np.testing.assert_array_equal(field.as_returned(), frames[field.times])
    assert as_observation(field, "snapshots").is_thinned


def test_a_note_is_given_once_in_a_study():
    study = Study({"a": (0, 1)})
    with pytest.warns(ReadingWarning, match="read as the times") as warned:
        for run in study.ask(3):
            study.tell(run.id, np.c_[TIMES, X])
    assert len(warned) == 1


def test_bare_runs_that_end_early_are_pointed_out():
    with pytest.warns(ReadingWarning, match="return its whole result"):
        phasescout.explore(lambda a: X[: 200 if a < 0.5 else 60], {"a": (0, 1)}, 10, progress=False)


def test_a_feature_function_may_return_a_dict():
    study = Study({"a": (0, 1)}, observes=lambda held: {"top": held["x"].max(), "count": len(held)})
    study.tell(study.ask(1)[0].id, {"x": N})
    assert study.library.features.tolist() == [[6, 1]]


@pytest.mark.parametrize("hold", [dict, pd.Series, lambda named: namedtuple("Found", named)(**named)])
def test_the_names_of_a_feature_function_reach_the_atlas(hold, tmp_path):
    def features(values):
        return hold({"swing": values.std(), "level": 1.0})

    atlas = phasescout.explore(lambda a: X * (a > 0.5), {"a": (0, 1)}, 24, observes=features, progress=False)
    assert atlas.order_parameters.name.tolist() == ["swing"]
    assert atlas.phases.description.str.contains("swing = ").all()
    assert "value 0" not in atlas.save_html(tmp_path / "atlas.html").read_text()
