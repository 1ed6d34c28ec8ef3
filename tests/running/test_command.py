import gc
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from toy import assert_ended, explored

from phasescout import Command, InputError, Study
from phasescout.running.calls import call


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    monkeypatch.setattr(tempfile, "tempdir", None)


def program(body):
    Path("sim").write_text(f"#!/bin/sh\n{body}\n")
    Path("sim").chmod(0o755)


def read(output):
    return Path(output).read_text()


@pytest.mark.parametrize(
    "value", ["two words", "$(touch hit); `touch hit` > hit", "{id}", "'\"", "", "*", "sim"]
)
def test_a_value_is_one_argument_and_stays_as_it_is(value):
    program('printf "[%s]" "$@"')
    printed = read(Command("./sim {word} --x={word} '{gain:.2f} {id}'")(id=7, word=value, gain=0.5))
    assert printed == f"[{value}][--x={value}][0.50 7]"


def test_a_run_has_a_folder_of_its_own_with_its_template_and_files():
    program('cat input.json table.txt "$1" > out.txt; ls >> out.txt; echo spoilt > table.txt')
    Path("input.json").write_bytes(b'{"gain": {gain}, "unit": "\xb5m", "home": "${HOME}"}\r\n')
    for name in ("table.txt", "named.txt", "out.txt"):
        Path(name).write_text(f"the {name}\n")
    command = Command("./sim named.txt out.txt", template="input.json", files="table.txt", output="out.txt")
    output = command(gain=0.1)
    assert Path(output).read_bytes() == (
        b'{"gain": 0.1, "unit": "\xb5m", "home": "${HOME}"}\r\nthe table.txt\nthe named.txt\n'
        b"input.json\nout.txt\ntable.txt\n"
    )
    assert read("table.txt") == "the table.txt\n" and read("out.txt") == "the out.txt\n"
    del output
    gc.collect()
    assert not list(Path("scratch").iterdir())


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (
            'echo "step 1\nError in $PWD/mesh\nstopping" >&2; exit 3',
            "sim exited with status 3: Error in mesh stopping",
        ),
        ("echo first >&2; echo last >&2; exit 1", "sim exited with status 1: last"),
        ("echo 1 2; echo FATAL: no mesh; exit 1", "sim exited with status 1: FATAL: no mesh"),
        ("kill -SEGV $$", "sim was killed (Segmentation fault)"),
        ("echo gave up >&2", "sim printed nothing: gave up"),
    ],
)
def test_a_failure_quotes_the_end_of_the_complaint(body, reason):
    program(body)
    assert call(Command("./sim"), {}).reason.replace(": 11", "") == reason


@pytest.mark.parametrize(
    ("line", "options", "message"),
    [
        ("./sim {a} {b} {c}", {}, "has the field {c}"),
        ("./sim {a}", {}, "never given b"),
        ("sim {a} {b}", {}, "no program sim"),
        ("./sim {a} {b} > out.txt", {}, "no shell"),
        ("./sim '{a} {b}", {}, "cannot be split"),
        (" ", {}, "is empty"),
        ("./sim {a} {b}", {"output": "../out.csv"}, "inside the run's own folder"),
        ("./sim {a} {b}", {"output": "out.bin"}, r"out\.bin cannot be read"),
        ("./sim", {"template": "absent.in"}, "no template"),
    ],
)
def test_a_command_that_cannot_work_is_refused(line, options, message):
    program("echo 1 > out.bin")
    with pytest.raises(InputError, match=message):
        explored(Command(line, **options), 30)


def test_a_program_is_mapped_retried_and_watched_from_the_command_line(phasescout):
    program(
        f"""sleep 600 & echo $! >> {Path.cwd()}/started
        case $1 in
            0.9*) echo "step $3" >&2; echo "error: diverged at $1" >&2; exit 2;;
            0.0*) [ -e {Path.cwd()}/patient ] || sleep 600;;
        esac
        echo $1 $2 $3"""
    )
    model = "--command './sim {a} {id} {seed}'"
    start = f"explore {model} -r a=0:1 --observes vector --path study --budget 24 --batch 24 -q"
    phasescout(f"{start} --workers 2 --timeout 1")
    assert_ended(list(map(int, read("started").split())))
    assert not list(Path("scratch").iterdir())
    status = phasescout("status study")
    assert status.count("\nfailed, ") == 2 and "sim exited with status 2: error: diverged at …" in status

    Path("patient").touch()
    phasescout(f"retry study {model} --reason 'timed out' --runs runs.csv -q")
    runs, study = pd.read_csv("runs.csv"), Study.open("study")
    good = runs[runs["status"] == "ok"]
    assert good["id"].tolist() == runs["id"][runs["a"] < 0.9].tolist()
    features = study.library.features[good["id"]]
    np.testing.assert_allclose(features[:, :2], good[["a", "id"]])
    assert len(set(features[:, 2])) == len(good)
    run = int(good["id"].iloc[3])
    assert float(read(study.repeat(Command("./sim {a} {id} {seed}"), run)).split()[2]) == features[3, 2]

    assert "model.line was" in phasescout(start.replace("{id}", "0"), refused=True)
    program("echo 1 2 3")
    assert "sim\nUndo" in phasescout(start, refused=True)
