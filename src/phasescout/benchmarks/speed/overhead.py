"""phasescout's own time and memory, with a model that costs nothing. Each case runs in a fresh process.

python -m phasescout.benchmarks.speed.overhead [--large RUNS]
"""

import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np

import phasescout
from phasescout.base.arrays import Array
from phasescout.workflow.memory import peak_megabytes

RANGES = {"drive": (0.0, 1.0), "rate": (0.0, 1.0)}
VARIANTS = 32
TOLD, TOLD_TO_DISK = 50_000, 5000
"""Runs. Fewer will do where each waits for the disk."""


@cache
def series(regime: int, variant: int) -> Array:
    """(3000, 3): at rest, periodic, with two frequencies, or noise."""
    angle = np.arange(3000)[:, None] * 0.1 * (1 + variant / VARIANTS) + np.arange(3)
    if regime == 3:
        return np.random.default_rng(variant).normal(size=angle.shape)
    return 1 + (regime > 0) * np.sin(angle) + (regime > 1) * np.sin(angle * np.sqrt(2))


def model(drive: float, rate: float, rng: np.random.Generator) -> Array:
    return series(min(int(4 * drive), 3), int(VARIANTS * rate))


def explore(runs: int, path: str | None) -> None:
    marks = {}

    def mark(done: int, budget: int) -> None:
        marks[done] = time.perf_counter()

    phasescout.explore(model, RANGES, runs, path=path, progress=mark)
    fifth = runs // 5
    each = np.diff([marks[max(1, part * fifth)] for part in range(6)]) / fifth
    print(f"ms for a run, in each fifth of the study: {np.round(1000 * each, 2).tolist()}", end="; ")
    print(f"{peak_megabytes():.0f} MB at most")


def keep(runs: int, path: str | None, keep_mb: float | None) -> None:
    """With features and a search that cost next to nothing, so that the store is all that is timed."""
    study = phasescout.Study(RANGES, path=path, observes=last_row, strategy="random", keep_mb=keep_mb)
    wall, processor = time.perf_counter(), time.process_time()
    for run in study.ask(runs):
        study.tell(run.id, series(3, run.id % VARIANTS))
    wall, processor = (
        1000 * spent / runs for spent in (time.perf_counter() - wall, time.process_time() - processor)
    )
    print(f"{wall:.2f} ms for a run, {processor:.2f} of CPU time; {peak_megabytes():.0f} MB at most")


def last_row(values: Array) -> Array:
    return values[-1]


def report(case: str, *arguments: str) -> None:
    started = time.perf_counter()
    output = subprocess.run(
        [sys.executable, *arguments], check=True, stdout=subprocess.PIPE, text=True
    ).stdout
    details = f"; {output.strip()}" if "MB" in output else ""
    print(f"{case}: {time.perf_counter() - started:.2f} s{details}", flush=True)


def main(large: int = 10_000) -> None:
    """Time small studies and one of `large` runs."""

    def exploring(runs: int, path: str | None) -> str:
        return f"from phasescout.benchmarks.speed.overhead import explore; explore({runs}, {path!r})"

    def keeping(runs: int, path: str | None, keep_mb: float | None = None) -> str:
        return f"from phasescout.benchmarks.speed.overhead import keep; keep({runs}, {path!r}, {keep_mb})"

    with tempfile.TemporaryDirectory() as scratch:
        small, big = (str(Path(scratch, name)) for name in ("small", "large"))
        report("import phasescout", "-c", "import phasescout")
        report("phasescout --help", "-m", "phasescout", "--help")
        report("1,000 runs and their atlas", "-c", exploring(1000, None))
        report("the same with a path", "-c", exploring(1000, small))
        report(f"{large:,} runs with a path", "-c", exploring(large, big))
        report("phasescout status --quick on these", "-m", "phasescout", "status", "--quick", big)
    report(f"{TOLD:,} runs told, none kept", "-c", keeping(TOLD, None, 0))
    report("the same, all kept", "-c", keeping(TOLD, None))
    with tempfile.TemporaryDirectory() as bare, tempfile.TemporaryDirectory() as full:
        report(f"{TOLD_TO_DISK:,} runs told with a path, none kept", "-c", keeping(TOLD_TO_DISK, bare, 0))
        report("the same, all kept", "-c", keeping(TOLD_TO_DISK, full))


if __name__ == "__main__":
    import typer

    typer.run(main)
