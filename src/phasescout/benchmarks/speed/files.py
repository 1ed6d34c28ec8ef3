"""Reading a measurement of a million rows, against pandas alone.

python -m phasescout.benchmarks.speed.files
"""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from phasescout.benchmarks.speed.comparison import timed
from phasescout.observations.files import read_observation

ROWS = 1_000_000
LAYOUTS: dict[str, tuple[str, dict[str, Any]]] = {
    "plain": ("time", {}),
    "semicolons and decimal commas": ("time", {"sep": ";", "decimal": ","}),
    "µ in the header": ("time (µs)", {}),
    "µ in the header, in Windows-1252": ("time (µs)", {"encoding": "cp1252"}),
    "ISO stamps": ("stamp", {}),
}
"""The name of the times, and what pandas is told when it writes and reads the file."""


def compare(path: Path, clock: str, options: dict[str, Any]) -> tuple[float, float]:
    """Our seconds and pandas'."""
    is_dated = clock == "stamp"
    times = pd.date_range("2026-03-01", periods=ROWS, freq="s") if is_dated else np.arange(ROWS) / 1000
    x, y = np.random.default_rng(0).normal(size=(2, ROWS))
    pd.DataFrame({clock: times, "x": x, "y": y}).to_csv(path, index=False, **options)
    theirs = partial(pd.read_csv, path, parse_dates=[clock] if is_dated else None, **options)
    return timed(partial(read_observation, path, "series")).seconds, timed(theirs).seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name, layout in LAYOUTS.items():
            ours, pandas = compare(Path(scratch, "run.csv"), *layout)
            print(f"{name}: {ours:.3f} s, pandas {pandas:.3f} s, {ours / pandas:.1f} times as long")
