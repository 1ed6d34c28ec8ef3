import subprocess
import sys
from pathlib import Path

import pandas as pd
from project import ROOT
from toy import assert_same, explored

from phasescout import Study
from phasescout.running.loading import load_function
from phasescout.workflow import launch

MODEL = """
def simulate(a, b, rng):
    if b > 0.9:
        raise ValueError("too hot")
    return [(a > 0.5) + 0.01 * rng.normal()]
"""


def test_explore_equals_the_python_call_continues_and_steers(phasescout):
    Path("stepped.py").write_text(MODEL)
    phasescout("explore stepped.py:simulate -r a=0:1 -r b=0:1 --observes vector --budget 20 --path study")
    assert "2 phases in 50 runs" in phasescout("explore stepped.py --budget 50 --path study --runs runs.csv")
    assert_same(Study.open("study"), explored(load_function("stepped.py"), 50))
    assert "ValueError: too hot" in Path("atlas.html").read_text("utf-8")

    runs = pd.read_csv("runs.csv").dropna(subset="phase")
    runs.assign(score=(runs["a"] > 0.5) * 1).to_csv("scores.csv", index=False)
    phasescout("steer study scores.csv")
    assert Study.open("study").library.accepted.tolist() == runs["id"][runs["a"] > 0.5].tolist()


def test_workflow_gets_every_argument_untouched(phasescout, monkeypatch):
    calls = []
    monkeypatch.setattr(launch, "run_workflow", lambda args: calls.append(args) or 3)
    phasescout("workflow --help -c1 -- 'a b'", refused=True)
    assert calls == [["--help", "-c1", "--", "a b"]]


def test_config_copies_the_files(phasescout):
    assert "config.yaml" in phasescout("config here")
    assert Path("here/config/config.yaml").is_file()


def test_the_lab_example_finds_where_the_circuit_rings(tmp_path):
    subprocess.run([sys.executable, ROOT / "examples/lab_round_trip.py", tmp_path], check=True)
    atlas = Study.open(tmp_path / "circuit").atlas()
    assert len(atlas.runs) == 48 and (tmp_path / "atlas.html").is_file()
    words = atlas.phases.set_index("phase")["description"]
    assert "periodic" in words[atlas.predict({"gain": 1.5, "loss": 0.7})]
    assert "rest" in words[atlas.predict({"gain": 0.3, "loss": 1.5})]


def test_first_slips_are_named(phasescout):
    assert "r is fixed at '3-4'" in phasescout("ask study -r r=3-4", refused=True)
    phasescout("ask study -r r=3:4")
    assert "sheet.pdf is not a sheet" in phasescout("tell study sheet.pdf", refused=True)
    assert "the study's folder" in phasescout("tell sheet.csv", refused=True)
