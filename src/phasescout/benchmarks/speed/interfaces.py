"""Each feature map, workers, a stored study, the lab's commands and a cold numba cache, small and large.

python -m phasescout.benchmarks.speed.interfaces
"""

import os
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

import phasescout
from phasescout.base.arrays import Array
from phasescout.benchmarks.speed import overhead
from phasescout.benchmarks.speed.comparison import timed
from phasescout.features.table import feature_map

SHAPES: dict[str, list[tuple[int, ...]]] = {
    "series": [(3000, 3), (30_000, 3), (3000, 30)],
    "phases": [(200, 30), (200, 300), (2000, 30)],
    "particles": [(100, 100, 3), (100, 1000, 3)],
    "field": [(16, 64, 64), (16, 200, 200), (200, 256)],
    "image": [(256, 256), (800, 800)],
    "vector": [(10,), (100,)],
}
SLOW_RUN_SECONDS, SLOW_RUNS = 0.05, 160


def time_feature_maps() -> None:
    rng = np.random.default_rng(0)
    for kind, shapes in SHAPES.items():
        for shape in shapes:
            walk = rng.normal(size=shape).cumsum(axis=0)
            print(f"{kind} {shape}: {1000 * timed(partial(feature_map(kind), walk)).seconds:.2f} ms")


def slow_model(drive: float, rate: float) -> Array:
    end = time.process_time() + SLOW_RUN_SECONDS
    while time.process_time() < end:
        pass
    return overhead.model(drive, rate, np.random.default_rng(0))


def time_workers() -> None:
    for workers in (None, 1, 2):
        started = time.perf_counter()
        phasescout.explore(slow_model, overhead.RANGES, SLOW_RUNS, workers=workers, progress=False)
        seconds = time.perf_counter() - started
        print(f"{SLOW_RUNS} runs of {SLOW_RUN_SECONDS} s, workers={workers}: {seconds:.2f} s")


def time_stored_study(folder: Path, runs: int) -> None:
    path, sheet, measurement = (str(folder / f"{runs}{suffix}") for suffix in ("", ".csv", ".npy"))
    study = phasescout.Study(overhead.RANGES, path=path)
    for run in study.ask(runs):
        study.tell(run.id, overhead.model(**run.parameters, rng=np.random.default_rng(0)))
    np.save(measurement, overhead.series(1, 0))
    overhead.report(
        f"open {runs:,} runs", "-c", f"import phasescout; phasescout.Study.open({path!r}).library"
    )
    overhead.report("  phasescout ask -n 8", "-m", "phasescout", "ask", path, "-n", "8", "-o", sheet)
    overhead.report("  phasescout tell", "-m", "phasescout", "tell", path, "--id", str(runs), measurement)
    extend = f"phasescout.Study.open({path!r}).explore(model, {runs + 108}, progress=False)"
    overhead.report(
        "  100 more, and the atlas",
        "-c",
        f"import phasescout; from {overhead.__name__} import model; {extend}",
    )


def time_cold_cache(folder: Path) -> None:
    os.environ["NUMBA_CACHE_DIR"] = str(folder / "numba")
    imports = "from phasescout import explore; from phasescout.systems.lorenz import RANGES, simulate"
    for cache in ("cold", "warm"):
        code = f"{imports}; explore(simulate, RANGES, 100, progress=False)"
        overhead.report(f"100 runs of Lorenz and their atlas, numba's cache {cache}", "-c", code)


if __name__ == "__main__":
    time_feature_maps()
    time_workers()
    with tempfile.TemporaryDirectory() as scratch:
        for size in (500, 5000):
            time_stored_study(Path(scratch), size)
        time_cold_cache(Path(scratch))
