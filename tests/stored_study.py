"""The recipe for the stored studies in tests/study/: series with reruns, failures, steering and channels.

    python tests/stored_study.py tests/study/format_N

Run it with the version that writes format N, once, and never touch the result: later versions must open it.
It uses only what every version offers. expected.json holds the study as that version saw it.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import phasescout

RANGES = {"growth": (0, 1), "speed": (0.5, 2, "log"), "wall": ["open", "closed"], "dt": 0.2}
TIMES = np.arange(200)


def ringing(growth, speed, wall, dt, rng):
    """Rest below a growth of 0.5, a cycle above it, and two ways to fail."""
    if growth > 0.95:
        raise OverflowError("too much growth")
    angle = 2 * speed * dt * TIMES + rng.uniform(0, 6)
    values = np.c_[np.sin(angle), np.cos(angle)] * np.exp(-0.2 * TIMES * (growth < 0.5))[:, None]
    return np.float32(values * (np.nan if growth < 0.05 else 1))


def write_trace(path, values, header="x,v"):
    np.savetxt(path, values, "%.6f", ",", header=header, comments="")


def seen(study):
    library = study.library
    return {
        "points": library.points.tolist(),
        "status": library.status.tolist(),
        "reasons": sorted(map(list, library.reasons.items())),
        "accepted": library.accepted.tolist(),
        "repeats": sorted(map(list, study.repeats.items())),
        "channels": study.channels,
    }


def make(folder):
    study = phasescout.Study(RANGES, path=folder)
    runs = study.explore(ringing, 44, progress=False).runs.dropna(subset="phase")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        runs.assign(score=np.where(runs["growth"] > 0.5, 1, 0.25)).to_csv("scores.csv")
        study.steer("scores.csv")
        study.explore(ringing, 50, progress=False)
        study.ask(2)
        write_trace("trace.csv", ringing(0.7, 1, "open", 0.2, np.random.default_rng(0)))
        subprocess.run(
            [sys.executable, "-m", "phasescout", "tell", folder, "--id", "50", "trace.csv"], check=True
        )
        os.chdir(folder)
    (folder / "expected.json").write_text(json.dumps(seen(phasescout.Study.open(folder))))
    for leftover in (".lock", ".running", "study.sqlite-journal"):
        (folder / leftover).unlink(missing_ok=True)


if __name__ == "__main__":
    make(Path(sys.argv[1]).resolve())
