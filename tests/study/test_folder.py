import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from toy import SQUARE, assert_same, explored, quick, steps

from phasescout import Choice, InputError, Study


def opened(path, ranges=SQUARE, **options):
    return Study(ranges, path=path, **({"observes": "vector", "strategy": "random"} | options))


@pytest.fixture
def folder(tmp_path):
    study = opened(tmp_path / "study")
    for run in study.ask(4)[:3]:
        study.tell(run.id, [run.id, 1.0])
    return tmp_path / "study"


def test_every_kind_of_parameter_is_remembered(tmp_path):
    ranges = {"β": (1e-3, 1, "log"), "n": (1, 4, "int"), "c": Choice([None, True, "x", 2.5]), "dt": 0.1}
    options = {"seed": 3, "constraint": "β * n < 1", "observes": "phases"}
    opened(tmp_path, ranges, **options)
    assert Study.open(tmp_path).ask(9) == opened(None, ranges, **options).ask(9)


def test_the_order_of_the_ranges_does_not_matter(folder):
    assert opened(folder, dict(reversed(SQUARE.items()))).pending() == opened(folder).pending()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ranges": SQUARE | {"b": (0, 2)}}, "parameter b was 0.0 to 1.0 and is now 0.0 to 2.0"),
        ({"ranges": SQUARE | {"c": (0, 1)}}, "parameter c was not there"),
        ({"ranges": SQUARE | {"b": 1}}, "is now fixed at 1"),
        ({"seed": 1}, "seed was 0 and is now 1"),
        ({"constraint": "a < b"}, "constraint was None"),
    ],
)
def test_a_change_is_named_and_nothing_is_lost(folder, options, message):
    with pytest.raises(InputError, match=message):
        opened(folder, **options, assume_unchanged=True)
    assert len(opened(folder).library.good) == 3


def test_runs_that_are_out_at_the_bench_bind_the_study_but_an_empty_one_starts_again(tmp_path):
    opened(tmp_path)
    opened(tmp_path, {"x": (0, 1)}).ask()
    with pytest.raises(InputError, match="cannot continue"):
        opened(tmp_path)


def test_functions_are_compared_and_never_stored(tmp_path):
    opened(tmp_path, constraint=lambda a, b: a < b).ask()
    with pytest.raises(InputError, match="the code of constraint"):
        opened(tmp_path, constraint=lambda a, b: a > b)
    bare = Study.open(tmp_path)
    bare.tell(0, [1.0])
    with pytest.raises(InputError, match="needs the study's constraint"):
        bare.ask()


def test_a_forgotten_feature_function_is_not_blamed_on_the_model(tmp_path):
    explored(steps, 4, study=opened(tmp_path, observes=np.abs))
    with pytest.raises(InputError, match="needs the study's observes"):
        explored(steps, 8, study=Study.open(tmp_path))
    assert len(Study.open(tmp_path).library) == 4


def test_two_handles_share_the_ids_and_the_strategy(tmp_path):
    handles = [opened(tmp_path, strategy=quick("paper")) for _ in range(2)]
    alone = opened(None, strategy=quick("paper"))
    for turn in range(3):
        for study in (handles[turn % 2], alone):
            with study.together():
                for run in study.ask(210):
                    study.tell(run.id, list(run.parameters.values()))
    assert_same(handles[0], alone)


def test_two_processes_tell_at_once(tmp_path):
    opened(tmp_path).ask(60)
    code = (
        "import sys, phasescout; study = phasescout.Study.open(sys.argv[1]); print(flush=True); input()\n"
        "for run in range(*map(int, sys.argv[2:])): study.tell(run, [run, 0.5])"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    tellers = [
        subprocess.Popen([sys.executable, "-c", code, tmp_path, *span.split()], **pipes)
        for span in ("0 40 1", "59 19 -1")
    ]
    for teller in tellers:
        teller.stdout.readline()
    for teller in tellers:
        os.write(teller.stdin.fileno(), b"\n")
    for teller in tellers:
        teller.communicate(timeout=120)
        assert teller.returncode == 0
    library = Study.open(tmp_path).library
    assert library.features[:, 0].tolist() == library.accepted.tolist() == list(range(60))


def test_a_newer_format_is_refused(folder):
    (folder / "study.json").write_text('{"format": "phasescout study", "format_version": 99}')
    with pytest.raises(InputError, match="newer phasescout"):
        opened(folder)


def test_what_is_done_together_is_saved_whole_or_not_at_all(folder):
    study = opened(folder)
    with pytest.raises(InputError), study.together():
        study.tell(3, [3.0, 1.0])
        study.ask(2)
        study.tell(4, [1.0])
    assert study.library.pending.tolist() == [3]
    assert_same(opened(folder), study)


def test_an_open_study_follows_a_folder_that_was_restored_from_a_backup(folder, tmp_path):
    backup, study = shutil.copytree(folder, tmp_path / "backup"), opened(folder)
    study.tell(3, [5.0, 5.0])
    shutil.copytree(backup, folder, dirs_exist_ok=True)
    opened(folder).tell(3, [6.0, 6.0])
    assert not study.pending() and study.observation(3).values.tolist() == [6, 6]


def test_a_study_without_a_folder_can_be_saved_and_goes_on_alike(tmp_path):
    study = explored(lambda a, b, rng: steps(a, b, rng) if a < 0.9 else None, 45)
    study.steer({0: 0.5})
    study.ask(2)
    study.save(tmp_path)
    assert_same(Study.open(tmp_path), study)
    assert Study.open(tmp_path).ask(4) == study.ask(4)
    with pytest.raises(InputError, match="holds a study already"):
        study.save(tmp_path)


def test_a_folder_may_be_moved(tmp_path):
    explored(steps, 20, path=tmp_path / "here")
    (tmp_path / "here").rename(tmp_path / "there")
    assert np.array_equal(explored(steps, 30, path=tmp_path / "there").library.good, np.arange(30))
