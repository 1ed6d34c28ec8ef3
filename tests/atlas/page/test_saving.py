"""What a reader takes from the page: scores and edits, tables, images and Python. In a real browser."""

import copy
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from browser import MARKUP, oscillator, ready, saved, shown_run
from PIL import Image
from playwright.sync_api import expect
from toy import SQUARE

import phasescout
from phasescout.tables.reading import read_table

pytestmark = pytest.mark.xdist_group("page")
WALLS = ["<i>x</i>", "$y$", "=1+1 at 'it\\s\"; é"]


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
    expect(page.locator("#scores li")).to_have_text(
        [f"give phase {phase} the score {0.8 if phase == resting else 0}" for phase in atlas.phases.phase]
    )
    scores = pd.read_csv(saved(page, "#save-scores", tmp_path))
    assert scores.id[scores.score == 0.8].tolist() == atlas.runs.id[atlas.runs.phase == resting].tolist()
    study.steer(tmp_path / "scores.csv")
    assert set(atlas.runs.phase[study.library.accepted]) == {resting}

    study.steer({resting: 0.33, 1 - resting: 0})
    page = show(grown := study.explore(oscillator, 120))
    expected = [0.33 if phase == grown.predict({"a": 0.1, "b": 0.3}) else 0 for phase in grown.phases.phase]
    assert [float(text) for text in page.locator(".score output").all_inner_texts()] == expected
    assert set(pd.read_csv(saved(page, "#save-scores", tmp_path)).score) == {0, 0.33}
    assert "0.33 for phase" in str(grown)


@pytest.fixture(scope="module")
def hostile(study_of):
    """Its names hold markup, formulas and quotes."""
    ranges = {MARKUP: (0, 1), "wall": WALLS, "<u>fixed": "@<u>value\n", "whole": 2.0, "rule": np.tanh}

    def truth(p):
        return f"=<b>no {MARKUP}" if p[MARKUP] > 0.8 else int(p[MARKUP] > 0.3) + int(p[MARKUP] > 0.55)

    return study_of(ranges, truth, 90, name="<s>level\x07").atlas()


def test_names_and_errors_stay_text(show, hostile):
    page = show(hostile, title=MARKUP)
    assert page.title() == page.inner_text("h1") == MARKUP
    assert page.text_content("#parameters .xtitle") == f"{MARKUP[:19]}…{MARKUP[-18:]}"
    assert page.locator("#parameters .ytick text").all_text_contents() == WALLS
    marker = page.locator("#parameters .scatterlayer .trace").last.locator(".point").first.bounding_box()
    centre = marker["x"] + marker["width"] / 2, marker["y"] + marker["height"] / 2
    page.mouse.move(*centre)
    expect(page.locator("#tip")).to_contain_text(MARKUP)
    page.mouse.click(*centre)
    expect(page.locator("#run .description")).to_have_text(f"=<b>no {MARKUP}")
    assert page.locator("img, b, i, u, s").count() == 0


def test_the_python_of_a_run_gives_its_very_parameters_and_repeats_it(show, hostile):
    page = show(hostile, title=MARKUP)
    run = int(hostile.runs.query("wall == @WALLS[2] and status == 'ok'").id.iloc[0])
    shown_run(page, run)
    page.click("#run .python")
    names = {"study": hostile.study, "model": lambda **parameters: parameters}
    exec(page.text_content("#python pre"), names)
    page.keyboard.press("Escape")
    assert repr(names["parameters"]) == repr(names["observation"]) == repr(hostile.study.run(run).parameters)


def test_the_selected_runs_are_saved_as_the_table_has_them_with_no_formula(show, hostile, tmp_path):
    page = show(hostile, title=MARKUP)
    for card, rows in [(1, "phase == 1"), (3, "status == 'failed'")]:
        page.locator(".card .show").nth(card).click()
        table, runs = read_table(saved(page, "#save-runs", tmp_path), ["id"]), hostile.runs.query(rows)
        assert table.header[: runs.shape[1]] == list(runs)
        assert table.numbers(MARKUP).tolist() == runs[MARKUP].tolist()
        for column in ("wall", "<u>fixed", "reason"):
            assert table.text(column) == runs[column].tolist()
            assert not any(cell.startswith(("=", "@")) for cell in table.cells(column))


def test_images_have_their_legend_and_are_made_for_paper_in_any_theme(show, hostile, tmp_path):
    page = show(hostile, title=MARKUP)
    page.emulate_media(color_scheme="dark")
    drawing = ElementTree.parse(saved(page, "#parameters [value=svg]", tmp_path))
    texts = ["".join(text.itertext()) for text in drawing.iterfind(".//{*}text")]
    assert {*WALLS, "failed"} <= set(texts) and any(text.startswith("2  <s>level") for text in texts)
    assert not [each for each in drawing.iter() if each.tag.endswith(("}img", "}script", "}image", "}a"))]
    with Image.open(saved(page, "#run [value=png]", tmp_path)) as picture:
        assert picture.width == 7.2 * 300 and picture.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
        assert np.asarray(picture.convert("L")).min() < 50
    page.emulate_media(color_scheme="light")


def edit(page, phase):
    page.click(f".card[data-number='{phase}'] .edit")


def test_edits_outlast_a_reload_and_the_study_makes_the_same_phases_of_them(show, hostile, tmp_path):
    page, name = show(hostile, title=MARKUP), '=cmd("a"), <b>ß</b>'
    edit(page, 0)
    page.select_option("#merge-with", "2")
    page.click("#merge button")
    edit(page, 0)
    page.select_option("#split-by", label="noise")
    page.fill("#split-at", "7")
    expect(page.locator("#split button")).to_be_disabled()
    page.fill("#split-at", "0.4")
    page.click("#split button")
    edit(page, 1)
    page.select_option("#split-by", label="wall")
    page.select_option("#split-choice", "2")
    page.click("#split button")
    edit(page, 3)
    for typed in ("12", name):  # a number is refused, and the dialog stays
        page.fill("#new-name", typed)
        page.keyboard.press("Enter")
    page.fill(".card[data-number='4'] .score input", "0.25")
    edit(page, 0)
    page.click("#merge button")
    page.click("#undo")

    page.reload()
    expect(ready(page).locator("#work-state")).to_have_text("Not saved yet.")
    assert page.locator("#edits li").count() == 4 and page.locator(".card .name:visible").inner_text() == name
    expect(page.locator("#scores li")).to_have_text(["give phase 4 the score 0.25"])
    table = pd.read_csv(path := saved(page, "#save-scores", tmp_path))
    study = copy.deepcopy(hostile.study)
    with pytest.warns(UserWarning, match="random"):
        study.steer(path)
    atlas = study.atlas()
    numbers = dict(pairs := set(zip(table.phase, atlas.runs.phase[table.id], strict=True)))
    assert len(pairs) == len(numbers) == len(atlas.phases) == 4
    assert (atlas.phases.name[numbers[3]], atlas.phases.score[numbers[4]]) == (name, 0.25)
    assert set(atlas.runs.wall[table.id[table.phase == 4]]) == {WALLS[2]}

    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#discard")
    expect(page.locator(".card .show")).to_have_text(["Phase 0", "Phase 1", "Phase 2", "Failed"])
