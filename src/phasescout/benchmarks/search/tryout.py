"""Measure a search from Python in seconds, while working on it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_mutual_info_score

import phasescout.features
from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.base.hashing import code_hash, short_hash
from phasescout.benchmarks.search.labelled_system import LabelledSystem
from phasescout.benchmarks.search.limit import Limit
from phasescout.benchmarks.search.measures import effective_number, runs_to_see_all
from phasescout.benchmarks.search.problem import problem
from phasescout.benchmarks.search.table import search
from phasescout.benchmarks.search.trial import Trial, atlas_phases, run_trial
from phasescout.features.protocol import FeatureMap
from phasescout.store import hdf5
from phasescout.strategies.protocol import Strategy
from phasescout.workflow.settings.search_benchmark import SearchBenchmarkSettings

KIND = "benchmark features"
Build = Callable[[FeatureMap, int], Strategy]


def try_out(
    strategy: str | Build,
    systems: Iterable[str],
    seeds: Iterable[int] = (100, 101),
    budget: int = 1000,
    tables: str | Path = "results/yardstick/tables",
    confusion: bool = True,
) -> pd.DataFrame:
    """Print and return its measures. `strategy` is a name, or builds a search from a feature map and a seed.

    The seeds differ from the benchmark's, so that a search is not fitted to those.
    """
    known, rows, seeds = SearchBenchmarkSettings(), [], list(seeds)
    for system in systems:
        if system not in known.systems:
            raise InputError(f"There is no system called {system!r}. Choose from {', '.join(known.systems)}.")
        table = Path(tables, f"{system}.h5") if problem(system).cells else None
        if table and not table.exists():
            raise InputError(f"{table} is missing. Build it with `snakemake yardstick_tables`.")
        labelled = LabelledSystem(system, table)
        kept = _load_kept_features(labelled, table) if table else None
        for seed in seeds:
            if callable(strategy):
                built = strategy(labelled.feature_map, seed)
            else:
                built = search(strategy, labelled.feature_map, seed, **known.options(strategy))
            trial = run_trial(labelled, built, seed, budget)
            rows.append(
                {
                    "system": system,
                    "seed": seed,
                    **_measure(labelled, trial, seed, confusion and seed == seeds[0]),
                }
            )
        if kept:
            cells: dict[str, Any] = {
                "cells": list(labelled.known_features),
                "features": list(labelled.known_features.values()),
            }
            hdf5.write(kept[0], KIND, cells, settings={"key": kept[1]}, seed=0)
    measured = pd.DataFrame(rows)
    print(measured.drop(columns="seed").groupby("system", sort=False).median().round(2).to_string())
    return measured


def _load_kept_features(labelled: LabelledSystem, table: Path) -> tuple[Path, str]:
    """Load the features of earlier try-outs, unless the table or the code of a feature map has changed."""
    sources = sorted(Path(phasescout.features.__file__).parent.rglob("*.py"))
    key = short_hash(f"{table.stat().st_mtime_ns} {[code_hash(path) for path in sources]}".encode())
    path = table.with_suffix(".features.h5")
    if path.exists() and (stored := hdf5.read(path, KIND)).settings["key"] == key:
        labelled.known_features = dict(zip(stored["cells"].tolist(), stored["features"], strict=True))
    return path, key


def _measure(labelled: LabelledSystem, trial: Trial, seed: int, confusion: bool) -> dict[str, float]:
    runs = len(trial.phases)
    (found,) = atlas_phases(labelled, trial.library, [runs])
    if confusion:
        print(_confusion(labelled, trial, found).to_string(), end="\n\n")
    measured = {
        "effective_200": effective_number(trial.phases[:200]),
        "effective": effective_number(trial.phases),
        "runs_to_see_all": runs_to_see_all(trial.phases, labelled.present),
        "ami": adjusted_mutual_info_score(trial.phases, found),
        "ms_per_run": 1000 * trial.choosing_seconds,
    }
    if labelled.problem.behaviour:  # no table, so the limit would double the cost
        return measured | {"behaviours": effective_number(trial.behaviours)}
    limit = run_trial(labelled, Limit(), seed, runs, reveal=True).phases
    return measured | {
        "limit": effective_number(limit),
        "limit_to_see_all": runs_to_see_all(limit, labelled.present),
    }


def _confusion(labelled: LabelledSystem, trial: Trial, found: Array) -> pd.DataFrame:
    """The atlas's phases by their descriptions, against the true ones."""
    features, describe = trial.library.features, labelled.feature_map.describe
    words = {
        phase: f"{phase:2} {describe(features[found == phase], features[found >= 0])[:50]}"
        for phase in np.unique(found[found >= 0])
    }
    described = pd.Series(found, name="found").map(words).fillna("failed")
    return pd.crosstab(described, pd.Series(np.array(labelled.problem.phases)[trial.phases], name="true"))
