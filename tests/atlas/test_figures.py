from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.text import Text
from pypdf import PdfReader
from toy import SQUARE, explored

from phasescout import InputError, Observation, Study
from phasescout.atlas.figures.bifurcation import turning_points

ODD = "$\\frac_"
TIME = np.linspace(0, 20, 200)


def covers(patch, places):
    return sum(Path(ring).contains_points(places) * 1 for ring in patch.get_path().to_polygons()) % 2 == 1


def painted(axes, places):
    """The label of the region that is drawn at each place."""
    labels = np.full(len(places), -2)
    for patch in filter(Patch.get_gid, axes.patches):
        labels[covers(patch, places)] = int(patch.get_gid().split()[1])
    return labels


def predicted(atlas, parameters):
    return atlas.predict(parameters).fillna(len(atlas.phases)).to_numpy()


def texts(figure):
    return [text.get_text() for text in figure.findobj(Text) if text.get_visible() and text.get_text()]


def test_the_regions_are_what_predict_gives_and_labels_lie_inside_them(study_of, tmp_path):
    def truth(p):
        return "boom" if p["b"] > 0.8 else 2 if 0.3 < p["b"] < 0.33 else p["rate"] > 1 + 10 * p["b"]

    study = study_of({"rate": (0.01, 100, "log"), "b": (0, 1)}, truth, 600, constraint="rate * b < 20")
    study.rename(0, "$gas$")
    figure = (atlas := study.atlas()).plot()
    (axes,) = figure.axes
    rng = np.random.default_rng(0)
    rate, b = 10 ** rng.uniform(-2, 2, 3000), rng.random(3000)
    drawn, allowed = painted(axes, np.column_stack([rate, b])), rate * b < 20
    assert np.mean(drawn[allowed] == predicted(atlas, {"rate": rate[allowed], "b": b[allowed]})) > 0.99
    assert np.mean(drawn[~allowed] == -1) > 0.98 and axes.get_xscale() == "log"

    figure.savefig(tmp_path / "phases.pdf")
    inside = {text.get_text(): painted(axes, [text.get_position()])[0] for text in axes.texts}
    assert {"$gas$": 0, "level 1": 1, "failed": 3}.items() <= inside.items() and "2" in inside
    assert not any(
        a.overlaps(b) for a, b in combinations([each.get_window_extent() for each in axes.texts], 2)
    )
    assert "$gas$" in PdfReader(tmp_path / "phases.pdf").pages[0].extract_text()
    assert b"Type3" not in (tmp_path / "phases.pdf").read_bytes()


def test_lines_lie_on_the_boundaries_and_show_their_kind():
    def model(a, b):
        return [float(a > 0.7), b]

    study = explored(model, 150)
    study.split(study.atlas().predict({"a": 0.2, "b": 0.2}), by="value 1", at=0.4)
    figure = (atlas := study.refine(model, 250, progress=False)).plot(runs=False)
    (found,) = set(atlas.boundaries.kind) - {"threshold"}
    upright, level = (
        [each for each in figure.axes[0].lines if each.get_label() == kind] for kind in (found, "threshold")
    )
    assert np.abs(np.concatenate([line.get_xdata() for line in upright]) - 0.7).max() < 0.08
    assert np.abs(np.concatenate([line.get_ydata() for line in level]) - 0.4).max() < 0.08
    assert {found, "threshold"} <= set(texts(figure.legends[0])) and not figure.axes[0].collections


def test_hatching_is_where_states_coexist():
    def wedge(a, b, rng):
        return [2.5 * (a > 0.5 if abs(a - 0.5) > b / 3 else rng.random() < 0.5)]

    atlas = explored(wedge, 200).atlas()
    figure, places = atlas.plot(), np.random.default_rng(0).random((1000, 2))
    (hatched,) = (patch for patch in figure.axes[0].patches if patch.get_hatch())
    several = atlas.coexisting(pd.DataFrame(places, columns=["a", "b"])) > 1
    assert several.mean() > 0.1 and np.mean(covers(hatched, places) == several) > 0.99
    assert "2 states coexist" in texts(figure.legends[0])


@pytest.fixture(scope="module")
def cube(study_of):
    ranges = {"a": (0, 1), "n": (1, 8, "int"), "wall": ["hard", "soft"], "idle": (0, 1)}
    return study_of(ranges, lambda p: p["a"] > p["n"] / (9 if p["wall"] == "hard" else 18), 600).atlas()


def test_each_slice_is_predicted_at_the_values_in_its_title_and_has_only_runs_near_them(cube):
    panels = cube.plot("a", "n").axes
    assert [axes.get_title() for axes in panels] == ["wall = hard", "wall = soft"]
    a, n = np.random.default_rng(0).random(800), np.arange(800) % 8 + 1
    for axes, wall in zip(panels, ["hard", "soft"], strict=True):
        expected = predicted(cube, {"a": a, "n": n, "wall": wall, "idle": 0.5})
        assert np.mean(painted(axes, np.column_stack([a, n])) == expected) > 0.99
        dots = np.vstack([each.get_offsets() for each in axes.collections])
        np.testing.assert_allclose(np.sort(dots[:, 0]), np.sort(cube.runs.a[cube.runs.wall == wall]))
    titles = [axes.get_title() for axes in cube.plot("wall", "a", at={"n": [2, 7]}).axes]
    assert titles == ["n = 2", "n = 7"]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"at": {"a": 0.5}}, "'a' is on an axis.*Hold some of 'wall', 'idle'"),
        ({"at": {"idle": 2}}, "idle: 2 is not a number from 0 to 1"),
        ({"at": {"wall": []}}, "has no value"),
        ({"at": {"idle": np.linspace(0, 1, 25)}}, "25 slices"),
        ({"at": 0.5}, "Give a dict"),
        ({"y": "a"}, "on both axes"),
    ],
)
def test_a_slice_that_cannot_be_drawn_is_refused(cube, options, complaint):
    with pytest.raises(InputError, match=complaint):
        cube.plot(**{"x": "a", "y": "n"} | options)


def test_the_bifurcation_diagram_of_the_logistic_map_has_its_exact_branches():
    def logistic(r):
        orbit = [0.3]
        for _ in range(300):
            orbit.append(r * orbit[-1] * (1 - orbit[-1]))
        return {"x": orbit}

    study = Study({"r": (2.6, 3.4)})
    for r in [2.6, 2.7, 2.8, 3.2, 3.3, 3.4]:
        study.add({"r": r}, logistic(r))
    atlas = study.atlas()
    r, x = np.vstack([each.get_offsets() for each in atlas.plot_bifurcation().axes[0].collections]).T
    root = np.sqrt(np.maximum((r + 1) * (r - 3), 0))
    exact = np.where(r < 3, 1 - 1 / r, (r + 1 + np.sign(x - 0.7) * root) / (2 * r))
    np.testing.assert_allclose(x, exact, atol=1e-6)
    assert len(np.unique(x.round(5))) == 9
    assert atlas.plot_bifurcation("r", "mean of x").axes[0].get_ylabel() == "mean of x"
    with pytest.raises(InputError, match=r"no 'y' to draw.*such as 'x'"):
        atlas.plot_bifurcation("r", "y")


def test_a_peak_is_found_between_samples():
    turns = turning_points(Observation(np.sin(0.6 * np.arange(400))[:, None]), 0)
    np.testing.assert_allclose(np.abs(turns), 1, atol=0.004)


NOISE = np.random.default_rng(0).random((6, 12, 10, 9))
RUNS = {
    "series": ("series", pd.DataFrame({"t": TIME, ODD: np.sin(TIME), "v": np.cos(TIME)}), ODD),
    "wide series": ("series", Observation(np.sin(TIME[:, None] + range(9)), TIME, time_unit=ODD), ODD),
    "failed": ("series", np.where(TIME < 9, np.sin(TIME), np.nan), "failed: the observation holds NaN"),
    "phases": ("phases", TIME[:, None] * [1, 1.1, 1.2], "coherence"),
    "species": ("field", {ODD: NOISE[..., 0], "v": NOISE[..., 1]}, ODD),
    "volume": ("snapshots", NOISE > 0.5, "snapshot = 5, middle slice"),
    "complex line": ("field", np.exp(1j * (TIME[:, None] + range(16))), "|value|"),
    "image": ("image", NOISE[0, ..., 0], "value"),
    "particles": ("particles", NOISE[..., 0, :3], "angle"),
    "events": ("events", {ODD: [1.0], "b": [0.5, 2.5]}, ODD),
    "vector": ("vector", {ODD: -1.0, "large": 2e9}, "2e+09"),
    "own features": (lambda run: [1.0], pd.DataFrame({"t": TIME, ODD: np.sin(TIME)}), "time"),
}


@pytest.mark.parametrize("case", RUNS)
def test_a_run_of_any_kind_is_drawn_with_its_own_names(case):
    observes, observation, word = RUNS[case]
    study = Study(SQUARE | {ODD: [ODD, "b"]}, observes=observes)
    figure = study.plot_run(study.add({"a": 0.25, "b": 0, ODD: ODD}, observation))
    figure.draw_without_rendering()
    assert any(word in text for text in texts(figure)) and "a = 0.25" in figure.get_suptitle()
    assert not any(text.get_parse_math() for text in figure.findobj(Text) if "$" in text.get_text())
    if case == "series":
        np.testing.assert_array_equal(figure.axes[0].lines[0].get_xydata(), observation[["t", ODD]])


def test_labels_along_one_knob_get_a_row_each():
    study = Study({"a": (0, 1)}, observes="label")
    atlas = study.explore(lambda a: "gel" if a > 0.6 else "sol", 8, progress=False)
    for axes in (atlas.plot().axes[0], atlas.plot_bifurcation().axes[0]):
        rows = [label.get_text() for label in axes.get_yticklabels()]
        dots = np.concatenate([each.get_offsets() for each in axes.collections])
        assert len(dots) == 8 and all((rows[int(row)] == "gel") == (a > 0.6) for a, row in dots)


def test_dots_that_lie_on_one_another_do_not_shrink_the_rest():
    def sizes(jitter):
        study = Study({"a": (0, 1)})
        for a in np.linspace(0, 1, 40):
            study.add({"a": a}, 1 + a + jitter * (-1) ** np.arange(256))
        return study.atlas().plot_bifurcation().axes[0].collections[0].get_sizes()

    assert sizes(1e-9) == sizes(0)
