"""Every call that users have, on a usual study and on one ten times as large. Each runs in a fresh process.

python -m phasescout.benchmarks.speed.calls [CASE SIZE]
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import phasescout
from phasescout.base.arrays import Array
from phasescout.benchmarks.speed import overhead
from phasescout.benchmarks.speed.comparison import timed
from phasescout.workflow.memory import peak_megabytes

Calls = Iterator[tuple[str, Callable[[], object]]]
QUIET: dict[str, Any] = {"progress": False}
POINTS_A_RUN = 20
"""An atlas is asked about so many points for each of its runs."""
FEW = 300
"""Runs, where the size is that of something else."""
REFINING_RUNS = 100


def bistable(drive: float, rate: float, rng: np.random.Generator, **_: Any) -> Array:
    """The free model, with a band in which two states coexist."""
    is_still = 0.3 < drive < 0.45 and rng.random() < 0.5
    return overhead.model(0 if is_still else drive, rate, rng)


def spread(values: Array) -> dict[str, float]:
    return {"spread": float(values.std())}


def shifted(drive: float, rate: float, kind: int, rng: np.random.Generator) -> Array:
    """Every other choice moves the boundaries."""
    return bistable(drive + 0.2 * (kind % 2), rate, rng)


def which_phase(drive: float, rate: float) -> str:
    return "crystal" if drive > 0.7 else "gel" if np.hypot(drive, rate) < 0.5 else "sol"


def asking_an_atlas(atlas: phasescout.Atlas, count: int) -> Calls:
    space = atlas.study.space
    points = pd.DataFrame(space.columns(space.sample(count, np.random.default_rng(0))))
    yield "its summary", lambda: repr(atlas)
    yield "boundaries", lambda: atlas.boundaries
    for call in (atlas.predict, atlas.probabilities, atlas.coexisting, atlas.fisher_information):
        yield f"{call.__name__}, {count:,} points", partial(call, points)
    yield "plot", lambda: atlas.plot().savefig(BytesIO())


def runs(size: int) -> Calls:
    """A stored study of series, in which one run in twenty has failed."""
    with tempfile.TemporaryDirectory() as folder:
        study = phasescout.Study(overhead.RANGES, path=Path(folder, "study"), strategy="random")
        with study.together():
            for run in study.ask(size):
                if run.parameters["rate"] > 0.95:
                    study.fail(run.id, "no licence")
                else:
                    study.tell(run.id, bistable(**run.parameters, rng=study.rng(run.id)))
        good = study.library.good.tolist()
        yield "every observation", lambda: sum(len(study.observation(run).values) for run in good)
        yield "atlas", study.atlas
        atlas = study.atlas()
        yield from asking_an_atlas(atlas, POINTS_A_RUN * size)
        yield "ridge", lambda: atlas.ridge("drive")
        yield "plot_bifurcation", lambda: atlas.plot_bifurcation("drive").savefig(BytesIO())
        yield "rename", lambda: study.rename(0, "first")
        yield "merge", lambda: study.merge([1, 2])
        yield "split", lambda: study.split(0, by="rate", at=0.5)
        yield "undo", study.undo
        yield "retry, and the atlas", lambda: study.retry(bistable, **QUIET)
        yield (
            f"refine by {REFINING_RUNS} runs, and the atlas",
            lambda: study.refine(bistable, size + REFINING_RUNS, **QUIET),
        )
        yield "atlas with other features", lambda: study.atlas(spread)
        yield "remeasure", lambda: study.remeasure(spread)


def labels(size: int) -> Calls:
    yield "explore", lambda: phasescout.explore(which_phase, overhead.RANGES, size, observes="label", **QUIET)


def commands(size: int) -> Calls:
    echo = phasescout.Command("echo {drive} {rate}")
    yield (
        "explore",
        lambda: phasescout.explore(
            echo, overhead.RANGES, size, observes="vector", strategy="random", **QUIET
        ),
    )


def knobs(size: int) -> Calls:
    study = phasescout.Study(overhead.RANGES | {f"idle {knob}": (0, 1) for knob in range(size - 2)})
    yield f"explore, {FEW} runs", lambda: study.explore(bistable, FEW, **QUIET)
    yield from asking_an_atlas(study.atlas(), POINTS_A_RUN * FEW)


def choices(size: int) -> Calls:
    study = phasescout.Study(overhead.RANGES | {"kind": phasescout.Choice(range(size))})
    yield f"explore, {FEW} runs", lambda: study.explore(shifted, FEW, **QUIET)
    yield from asking_an_atlas(study.atlas(), POINTS_A_RUN * FEW)


CASES = {
    "runs": (runs, 500),
    "labels": (labels, 100),
    "commands": (commands, 100),
    "knobs": (knobs, 10),
    "choices": (choices, 500),
}
"""Each with its usual size."""


def time_case(case: str, size: int) -> None:
    """The memory is the most that the process has had so far."""
    phasescout.explore(overhead.model, overhead.RANGES, 60, **QUIET).plot()  # imports, and numba's cache
    for name, call in CASES[case][0](size):
        seconds = timed(call, repeats=0).seconds
        print(f"{size:,} {case}, {name}: {seconds:.2f} s; {peak_megabytes():.0f} MB", flush=True)


def main() -> None:
    for case, (_, usual) in CASES.items():
        for size in (usual, 10 * usual):
            subprocess.run([sys.executable, "-m", f"{__package__}.calls", case, str(size)], check=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        time_case(sys.argv[1], int(sys.argv[2]))
    else:
        main()
