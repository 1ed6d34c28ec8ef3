"""The page, in a real browser."""

import shutil

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

import phasescout
from phasescout.atlas import page_data

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
LOCAL = ("file:", "data:", "blob:")
MARKUP = "</script><img src=x onerror=\"document.title='ran'\"> <b>$a$ &amp; %{x}"
SQUARE = {"a": (0, 1), "b": (0, 1)}


@pytest.fixture(scope="module")
def tab():
    """One tab for all tests, since plotly takes long to start in a new one; and a list of what goes wrong."""
    if CHROMIUM is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = browser.new_page(viewport={"width": 1400, "height": 1100}, offline=True)
        problems = []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("request", lambda request: request.url.startswith(LOCAL) or problems.append(request))
        yield page, problems


@pytest.fixture
def show(tab, tmp_path):
    """Opens an atlas's page, and fails the test if a script errs or anything else is asked for."""
    page, problems = tab
    problems.clear()

    def opened(atlas, **options):
        page.goto(atlas.save_html(tmp_path / "atlas.html", **options).as_uri())
        page.wait_for_selector("body[data-ready]")
        return page

    yield opened
    assert not problems


def pixel(page, x, y):
    return page.eval_on_selector(
        "#parameters .plot",
        """(plot, [x, y]) => {
            const { xaxis, yaxis } = plot._fullLayout, box = plot.getBoundingClientRect();
            return [box.left + xaxis._offset + xaxis.d2p(x), box.top + yaxis._offset + yaxis.d2p(y)];
        }""",
        [float(x), float(y)],
    )


def click_run(page, x, y):
    page.mouse.move(*pixel(page, x, y))
    page.wait_for_selector("#parameters .hovertext")
    page.mouse.click(*pixel(page, x, y))


def highlighted(page, name):
    return page.eval_on_selector(
        f"#{name} .plot", "plot => plot.data.map(t => t.selectedpoints?.length ?? null)"
    )


def oscillator(a, b):
    if b > 0.85:
        raise RuntimeError("too stiff")
    time = np.arange(400)
    return np.column_stack([b + (a > 0.5) * np.sin(time / 5), (a > 0.5) * np.cos(time / 5)])


@pytest.fixture(scope="module")
def atlas():
    return phasescout.explore(oscillator, SQUARE, budget=80, strategy="random")


def test_a_click_shows_the_run_with_its_parameters_and_its_trace(show, atlas):
    page = show(atlas)
    run = atlas.runs.query("a > 0.5 and status == 'ok'").iloc[3]
    click_run(page, run.a, run.b)
    expect(page.locator("#run-name")).to_have_text(f"Run {run.id} · Phase {run.phase}")
    shown = [float(text) for text in page.locator("#run-values dd.knob").all_inner_texts()]
    assert shown == pytest.approx([run.a, run.b], rel=1e-9)
    trace = page.eval_on_selector("#run-preview", "plot => plot.data[0]")
    np.testing.assert_allclose(trace["y"], oscillator(run.a, run.b)[trace["x"], 0], atol=0.01)
    page.select_option("#view", "portrait")
    expect(page.locator("#run-preview .xtitle")).to_have_text("channel 0")

    failed = atlas.runs.query("status == 'failed'").iloc[0]
    click_run(page, failed.a, failed.b)
    expect(page.locator("#run-description")).to_contain_text("too stiff")
    expect(page.locator("#run-preview")).to_be_hidden()


def test_the_maps_are_linked_and_their_axes_can_be_chosen(show, atlas):
    page = show(atlas)
    page.locator(".card .show").nth(1).click()
    assert highlighted(page, "parameters") == highlighted(page, "behaviour") == [0, atlas.phases.runs[1], 0]
    expect(page.locator("#run-name")).to_contain_text(f"Run {atlas.phases.representative[1]} ")

    page.hover("#parameters .plot")
    page.click("#parameters [data-title='Lasso Select']")
    page.mouse.move(*pixel(page, 0, 0))
    page.mouse.down()
    for corner in [(1, 0), (1, 0.4), (0, 0.4)]:
        page.mouse.move(*pixel(page, *corner), steps=3)
    page.mouse.up()
    inside = atlas.runs[atlas.runs.b < 0.4].phase.value_counts().sort_index().tolist()
    page.wait_for_function("view.phase === null")
    assert highlighted(page, "behaviour") == [*inside, 0]

    page.select_option("#behaviour .x", label="b")
    expect(page.locator("#behaviour .xtitle")).to_have_text("b")
    drawn = page.eval_on_selector("#behaviour .plot", "plot => Array.from(plot.data[0].x)")
    assert drawn == atlas.runs.b[atlas.runs.phase == 0].tolist()
    page.select_option("#colour", label="a")
    expect(page.locator("#behaviour .colorbar")).to_be_visible()


def test_saved_scores_steer_the_next_runs(show, tmp_path):
    study = phasescout.Study(SQUARE)
    atlas = study.explore(oscillator, 100)
    page = show(atlas)
    resting = atlas.predict({"a": 0.1, "b": 0.3})
    sliders = page.locator(".score input")
    for slider in sliders.all():
        slider.fill("0")
    expect(page.locator("#save-scores")).to_be_disabled()
    sliders.nth(resting).fill("0.8")
    with page.expect_download() as download:
        page.click("#save-scores")
    download.value.save_as(tmp_path / "scores.csv")
    scores = pd.read_csv(tmp_path / "scores.csv")
    assert scores.id[scores.score == 0.8].tolist() == atlas.runs.id[atlas.runs.phase == resting].tolist()
    study.steer(tmp_path / "scores.csv")
    assert set(atlas.runs.phase[study.library.accepted]) == {resting}


def test_names_and_errors_stay_text(show, study_of):
    ranges = {MARKUP: (0, 1), "wall": ["<i>x</i>", "$y$"], "<u>fixed": "<u>value"}
    atlas = study_of(
        ranges, lambda p: f"<b>no {MARKUP}" if p[MARKUP] > 0.7 else p[MARKUP] > 0.3, 40, name="<s>level"
    ).atlas()
    page = show(atlas, title=MARKUP)
    assert page.title() == page.inner_text("h1") == MARKUP
    assert page.text_content("#parameters .xtitle") == MARKUP[:59] + "…"
    assert page.locator("#parameters .ytick text").all_text_contents() == ["<i>x</i>", "$y$"]
    marker = page.locator("#parameters .scatterlayer .trace").last.locator(".point").first.bounding_box()
    centre = marker["x"] + marker["width"] / 2, marker["y"] + marker["height"] / 2
    page.mouse.move(*centre)
    expect(page.locator("#parameters .hovertext")).to_contain_text("<b>no </script><img")
    page.mouse.click(*centre)
    expect(page.locator("#run-description")).to_have_text(f"<b>no {MARKUP}")
    assert page.locator("img, b, i, u, s").count() == 0


@pytest.mark.parametrize(
    ("observes", "shape", "drawn"),
    [
        ("field", (8, 16, 16), ".heatmaplayer image"),
        ("field", (40, 16), ".heatmaplayer image"),
        ("phases", (60, 5), ".heatmaplayer image"),
        ("particles", (10, 12, 3), ".scatterlayer .point"),
        ("vector", (4,), ".barlayer .point"),
    ],
)
def test_each_kind_of_observation_has_a_picture(show, observes, shape, drawn):
    atlas = phasescout.explore(lambda a, rng: rng.random(shape), {"a": (0, 1)}, budget=3, observes=observes)
    page = show(atlas)
    expect(page.locator(f"#run-preview {drawn}").first).to_be_attached()
    expect(page.locator(f".thumbnail {drawn}").first).to_be_attached()


def test_a_study_of_failures_alone_has_a_page(show, study_of):
    page = show(study_of({"a": (1, 100, "log")}, lambda p: "no signal", 5).atlas())
    expect(page.locator("#parameters .point")).to_have_count(5)
    expect(page.locator("#run-description")).to_have_text("no signal")


def test_a_large_study_can_be_clicked_too(show, study_of):
    atlas = study_of(SQUARE, lambda p: p["a"] > 0.5, 3100).atlas()
    page = show(atlas)
    click_run(page, *atlas.runs.loc[atlas.phases.representative[1], ["a", "b"]])
    expect(page.locator("#run-name")).to_contain_text("Phase 1")
    page.locator(".card .show").first.click()
    assert highlighted(page, "behaviour") == [atlas.phases.runs[0], 0]


def test_previews_are_thinned_to_keep_the_page_small(monkeypatch):
    study = phasescout.Study(SQUARE, observes=lambda picture: [picture.mean()], strategy="random")
    for run in study.ask(100):
        study.tell(run.id, np.ones((1, 64, 64)))
    monkeypatch.setattr(page_data, "DATA_BYTES", page_data.DATA_BYTES // 100)
    lines, _ = page_data.preview_lines(study.atlas().findings, study)
    assert 100_000 < len(lines) < 140_000
