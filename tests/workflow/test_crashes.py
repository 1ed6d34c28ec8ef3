"""Whenever the workflow is stopped, the next run gives the same arrays and loses at most one round."""

import os
import re
import shlex
import signal
import subprocess
import time
from contextlib import suppress

import numpy as np
import psutil
import pytest
from project import Project, assert_same_arrays

TARGETS = [f"results/search/chimera/{method}/0/library.h5" for method in ("vae", "pca")]
SMALL = ["systems={chimera: {seed_runs: 20, round_runs: 20, rounds: 6}}"]
SIGNALS = (signal.SIGKILL, signal.SIGINT, signal.SIGKILL, signal.SIGTERM)


def searching(rounds):
    return [f"systems={{chimera: {{seed_runs: 40, round_runs: 30, rounds: {rounds}}}}}", "vae={epochs: 20}"]


def rounds_logged(project, method):
    log = project / f"logs/curiosity_rounds/chimera/{method}/0.log"
    return [int(number) for number in re.findall(r": (\d+) of \d+", log.read_text())] if log.exists() else []


def activity(project):
    return sum(log.stat().st_size + 1 for log in (project / "logs").rglob("*.log"))


def stop(process, how):
    jobs = []
    with suppress(psutil.NoSuchProcess, ProcessLookupError):
        jobs = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, how)
    process.wait(timeout=120)
    psutil.wait_procs(jobs, timeout=3)


def test_twenty_kills_at_random_moments(empty, tmp_path):
    rng = np.random.default_rng(0)
    endless = searching(rounds=2000)
    for kill in range(20):
        before = activity(empty)
        process = empty.start(*TARGETS, "--cores", 2, config=endless)
        while activity(empty) == before and process.poll() is None:  # however slow the machine is
            time.sleep(0.005)
        time.sleep(rng.uniform(0, 0.25))
        assert process.poll() is None, empty.build("-n", *TARGETS, config=endless).stdout
        stop(process, SIGNALS[kill % 4])
        if any((empty / ".snakemake/locks").iterdir()):
            empty.build("--unlock", config=endless)

    reached = max([0, *rounds_logged(empty, "pca"), *rounds_logged(empty, "vae")])
    assert reached > 0
    config = searching(rounds=reached + 3)
    empty.build(*TARGETS, config=config)
    clean = Project.create(tmp_path / "clean")
    clean.build(*TARGETS, config=config)

    for target in TARGETS:
        assert_same_arrays(empty / target, clean / target)
    for method in ("vae", "pca"):
        rounds = rounds_logged(empty, method)
        assert len(rounds) == len(set(rounds)), "a finished round was run again"
    assert not list((empty / "results/search").rglob(".partial-*"))


def test_kill_leaves_a_lock_that_only_the_user_removes(empty):
    config = searching(rounds=2000)
    process = empty.start(TARGETS[1], config=config)
    while not activity(empty) and process.poll() is None:
        time.sleep(0.01)
    stop(process, signal.SIGKILL)
    assert "--unlock" in empty.build(TARGETS[1], config=config, check=False).stdout


def can_mount():
    with suppress(FileNotFoundError):
        return subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode == 0
    return False


@pytest.mark.skipif(not can_mount(), reason="a small disk of its own needs root")
def test_full_disk(empty, tmp_path):
    target, disk = TARGETS[1], tmp_path / "disk"
    disk.mkdir()
    empty.build(target, config=SMALL)
    build = shlex.join(empty.command(target, "--directory", disk, config=SMALL))
    script = f"""
        mount -t tmpfs -o size=16k none {disk}
        for size in 28k 60k 100k 140k 180k 220k; do
            mount -o remount,size=$size {disk}
            {build} && exit 1
        done
        mount -o remount,size=50m {disk}
        {build} --unlock && {build} && cp {disk / target} {tmp_path}/after.h5
    """
    output = empty.run(["unshare", "--mount", "bash", "-c", script]).stdout
    assert "No space left on device" in output
    assert_same_arrays(tmp_path / "after.h5", empty / target)


@pytest.mark.parametrize("damage", ["truncated", "foreign"])
def test_a_bad_file_is_named_and_the_remedy_works(empty, damage):
    seed, target = "results/seed/chimera/0/library.h5", "results/search/chimera/random/0/library.h5"
    empty.build(seed, config=SMALL)
    sound = (empty / seed).read_bytes()
    foreign = (empty / "results/seed/chimera/0/points.h5").read_bytes()
    (empty / seed).write_bytes(sound[: len(sound) // 2] if damage == "truncated" else foreign)

    failed = empty.build(target, config=SMALL, check=False)
    assert failed.returncode != 0
    assert re.search(rf"{seed} is .*Delete it", failed.stdout)
    assert "Traceback" not in failed.stdout

    (empty / seed).unlink()
    empty.build(target, config=SMALL)
    assert (empty / seed).read_bytes() == sound
