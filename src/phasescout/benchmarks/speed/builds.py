"""Whole targets of the workflow, built in an empty folder with a cold numba cache."""

import json
import math
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter, process_time
from typing import Final

from phasescout.benchmarks.speed.comparison import Comparison, timed
from phasescout.workflow.memory import peak_megabytes
from phasescout.workflow.settings.config import Settings

BUILDS = Path("results/timed_builds")
"""It is kept afterwards, since its logs say where the time went."""
SAMPLED_RUNS, SAMPLED_EPOCHS = 100, 200


@dataclass(frozen=True)
class Usage:
    cpu_seconds: float
    wall_seconds: float
    largest_job_mb: float

    def then(self, later: "Usage") -> "Usage":
        largest = max(self.largest_job_mb, later.largest_job_mb)
        return Usage(self.cpu_seconds + later.cpu_seconds, self.wall_seconds + later.wall_seconds, largest)

    def busy(self, cores: int) -> str:
        return f"{self.cpu_seconds / self.wall_seconds:.2f} of {cores} cores busy"


def build(target: str, cores: int, log: Path) -> Usage:
    command = [sys.executable, "-m", "phasescout", "workflow", target]
    start = perf_counter()
    with (
        log.open("a") as output,
        subprocess.Popen(
            [*command, "--cores", str(cores), "--configfile", "settings.json"],
            cwd=BUILDS,
            env=os.environ | {"NUMBA_CACHE_DIR": str(BUILDS.resolve() / "numba")},
            stdout=output,
            stderr=output,
        ) as process,
    ):
        _, status, usage = os.wait4(process.pid, 0)  # the usage covers every job that it started
    wall_seconds = perf_counter() - start
    if status:
        raise ChildProcessError(f"Building {target} failed. Its output is in {log}.")
    return Usage(usage.ru_utime + usage.ru_stime, wall_seconds, peak_megabytes(usage))


def recipe_seconds(settings: Settings) -> tuple[float, str]:
    """What Fig. 4's simulations and epochs alone would cost by the paper's recipe, at the paper's sizes."""
    # Imported after the build: a child process's peak memory starts from its parent's.
    from phasescout.benchmarks.speed import recipe, training
    from phasescout.benchmarks.speed.accuracy import draw_cases

    name: Final = "three_population"
    system, cases = settings.systems[name], draw_cases(name, SAMPLED_RUNS)
    searched = len({"vae", *settings.methods}) * system.rounds * system.round_runs
    runs = settings.replicates * (system.seed_runs + searched)
    epochs = settings.replicates * (1 + system.rounds) * settings.vae.epochs
    run = timed(lambda: [recipe.solve(case) for case in cases], 0, len(cases), process_time).seconds
    images = training.seed_images(name, system.training_runs)
    plain = training.PlainVAE(images.shape[-1], system.filters, system.latent_size)
    with training.one_thread():
        epoch = timed(
            training.trainer(plain, images, SAMPLED_EPOCHS), 1, SAMPLED_EPOCHS, process_time
        ).seconds
    basis = f"{runs:,} runs of {run * 1e3:.1f} ms and {epochs:,} epochs of {epoch * 1e3:.2f} ms"
    return runs * run + epochs * epoch, basis


def measure_builds(settings: Settings, cores: int, log: Path) -> tuple[list[Comparison], list[Usage]]:
    """Fig. 4, and every figure as that and the rest. Start-up and compilation are part of the time."""
    if BUILDS.exists():
        shutil.rmtree(BUILDS)
    BUILDS.mkdir(parents=True)
    (BUILDS / "settings.json").write_text(json.dumps(settings.pick()))
    fig4, rest, check = (build(target, cores, log) for target in ("figures/fig4.pdf", "all", "all"))
    every, (seconds, basis) = fig4.then(rest), recipe_seconds(settings)
    of_fig4 = f"{fig4.busy(cores)}; the recipe: {basis}"
    of_every = f"{every.busy(cores)}; checking that all are up to date takes {check.wall_seconds:.1f} s"
    return [
        Comparison("Fig. 4, CPU time", "paper's recipe (estimate)", fig4.cpu_seconds, seconds, 0, 0, of_fig4),
        Comparison("every figure, CPU time", "none", every.cpu_seconds, math.nan, 0, 0, of_every),
    ], [fig4, every]
