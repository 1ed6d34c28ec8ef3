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


def take_logs(project):
    """The method and number of each round that the logs call finished. The logs are deleted."""
    rounds = []
    for log in project.folder.glob("logs/**/*.log"):
        rounds += re.findall(r"curiosity_rounds chimera (\w+) 0: (\d+) of", log.read_text())
        log.unlink()
    return [(method, int(number)) for method, number in rounds]


def count_resumed(project, earlier):
    """How many searches in the logs went on beyond rounds that they had finished before. Each one must."""
    count = 0
    for log in project.folder.glob("logs/curiosity_rounds/chimera/*/0.log"):
        before = [number for method, number in earlier if method == log.parent.name]
        if before and (first := re.search(r"0: (\d+) of", log.read_text())):
            assert "resuming after step" in log.read_text() and int(first[1]) > max(before)
            count += 1
    return count


def wait_for_log(project, process, pattern):
    """However slow the machine is."""
    while process.poll() is None:
        with suppress(FileNotFoundError):
            if any(re.search(pattern, log.read_text()) for log in project.folder.glob("logs/**/*.log")):
                return
        time.sleep(0.01)


def stop(process, how):
    """Signal Snakemake and its jobs, and again if a job was only just being started."""
    jobs = psutil.Process(process.pid).children(recursive=True)
    while process.poll() is None:
        os.killpg(process.pid, how)
        with suppress(subprocess.TimeoutExpired):
            process.wait(timeout=5)
    while any(is_alive(job) for job in jobs):
        time.sleep(0.01)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_twenty_kills_at_random_moments(empty, tmp_path):
    rng = np.random.default_rng(0)
    endless = searching(rounds=2000)
    rounds, resumed = [], 0
    for kill in range(20):
        process = empty.start(*TARGETS, "--cores", 2, config=endless)
        # Early kills land in any job, and the later ones in a search that is under way.
        wait_for_log(empty, process, "" if kill < 12 else r"curiosity_rounds.*\d of")
        time.sleep(rng.uniform(0, 1.0 if kill < 12 else 0.2))
        assert process.poll() is None, empty.build("-n", *TARGETS, config=endless).stdout
        stop(process, SIGNALS[kill % 4])
        resumed += count_resumed(empty, rounds)
        rounds += take_logs(empty)
        if any(empty.folder.glob(".snakemake/locks/*")):
            if kill == 0:
                assert "--unlock" in empty.build(*TARGETS, config=endless, check=False).stdout
            empty.build("--unlock", config=endless)

    config = searching(rounds=max(number for _, number in rounds) + 3)
    empty.build(*TARGETS, config=config)
    resumed += count_resumed(empty, rounds)
    rounds += take_logs(empty)
    clean = Project.create(tmp_path / "clean")
    clean.build(*TARGETS, config=config)

    for target in TARGETS:
        assert_same_arrays(empty / target, clean / target)
    assert resumed >= 7  # the last eight kills each came after a finished round
    assert len(rounds) == len(set(rounds)), "a finished round was run again"
    assert not list((empty / "results/search").rglob(".partial-*"))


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
