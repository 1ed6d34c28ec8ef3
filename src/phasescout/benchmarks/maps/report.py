"""From stored maps to tables of overlaps."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.overlap import matches
from phasescout.benchmarks.maps.records import KIND
from phasescout.benchmarks.maps.trial import NO_PHASE
from phasescout.benchmarks.maps.truths import TrueMap, read_truth
from phasescout.store import hdf5

TRIAL = ["system", "sampling", "method", "seed"]


@dataclass(frozen=True)
class Maps:
    system: str
    true: TrueMap
    found: dict[tuple[str, str, int], Array]
    """By sampling, method and seed: the phase at each probe, or None."""


def read_maps(
    systems: Iterable[str], truths: Iterable[str | Path], found: Iterable[str | Path]
) -> list[Maps]:
    def read(path: str | Path) -> dict[tuple[str, str, int], Array]:
        maps = {}
        for name, labels in hdf5.read(path, KIND).arrays.items():
            sampling, seed, method = name.split("/")
            maps[sampling, method, int(seed)] = np.where(labels == NO_PHASE, np.array(None), labels)
        return dict(sorted(maps.items()))

    files = zip(systems, truths, found, strict=True)
    return [Maps(system, read_truth(truth), read(path)) for system, truth, path in files]


def make_tables(systems: list[Maps]) -> dict[str, pd.DataFrame]:
    """A row for each true phase of each trial; for each trial; for each system; and for each method."""
    found = {
        (maps.system, *key): (maps.true.phases, labels)
        for maps in systems
        for key, labels in maps.found.items()
    }
    phases = pd.concat({trial: matches(*pair) for trial, pair in found.items()}, names=TRIAL).reset_index()
    trials = phases.groupby(TRIAL, sort=False).agg(true_phases=("phase", "size"), overlap=("overlap", "mean"))
    trials["found_phases"] = [len(set(found[trial][1]) - {None}) for trial in trials.index]
    averages = trials.groupby(TRIAL[:3], sort=False).agg(
        seeds=("overlap", "size"),
        true_phases=("true_phases", "first"),
        found_phases=("found_phases", "mean"),
        overlap=("overlap", "mean"),
        deviation=("overlap", "std"),
    )
    methods = averages.groupby(TRIAL[1:3])["overlap"].agg(
        systems="size", overlap="mean", lowest="min", highest="max"
    )
    tables: dict[str, Any] = {"trials": trials, "systems": averages, "methods": methods}
    return {"phases": phases, **{name: table.reset_index() for name, table in tables.items()}}
