"""Every seed of some searches on one system, run and stored."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from phasescout.base.arrays import Array, Arrays, Progress, nested, stream
from phasescout.benchmarks.search.labelled_system import LabelledSystem
from phasescout.benchmarks.search.table import search
from phasescout.benchmarks.search.trial import Trial, atlas_phases, run_trial
from phasescout.curiosity.ward import ward
from phasescout.features.protocol import FeatureMap
from phasescout.reducers.pca import PCA
from phasescout.store import hdf5

KIND = "benchmark trials"
LATENT_SIZE = 4


def record_trials(
    path: str | Path, system: str, table: str | Path | None, settings: Mapping[str, Any], progress: Progress
) -> None:
    """`settings` holds `searches` (each one's options), `seeds`, `budgets` and `behaviour_budget`."""
    labelled, seeds, searches = LabelledSystem(system, table), settings["seeds"], settings["searches"]
    arrays: Arrays = {"present": labelled.present}
    for done, (name, options) in enumerate(searches.items()):
        rows = []
        for seed in seeds:
            rows.append(
                _one_seed(labelled, name, options, seed, settings["budgets"], settings["behaviour_budget"])
            )
            progress(done * len(seeds) + len(rows), len(searches) * len(seeds))
        arrays |= nested(name, {key: np.array([row[key] for row in rows]) for key in rows[0]})
    stored = {**settings, "system": system}
    hdf5.write(path, KIND, arrays, settings=stored, seed=seeds[0], names={"present": _names(labelled)})


def _names(labelled: LabelledSystem) -> list[str]:
    return [labelled.problem.phases[phase] for phase in labelled.present]


def _one_seed(
    labelled: LabelledSystem,
    name: str,
    options: Mapping[str, Any],
    seed: int,
    budgets: Sequence[int],
    behaviour_budget: int,
) -> dict[str, Any]:
    """No search is told its budget, so a smaller one is the start of the largest."""
    strategy, budget = search(name, labelled.feature_map, seed, **options), max(budgets)
    if name == "limit":
        return {"phases": run_trial(labelled, strategy, seed, budget, reveal=True).phases}
    trial = run_trial(labelled, strategy, seed, max(budget, behaviour_budget))
    row = {
        "phases": trial.phases[:budget],
        "found": atlas_phases(labelled, trial.library, budgets),
        "choosing_seconds": trial.choosing_seconds,
    }
    if behaviour_budget:
        row["behaviours"] = trial.behaviours[:behaviour_budget]
    if name == "scout":
        row["clustered"] = np.array(
            [np.resize(_pca_clusters(trial, labelled.feature_map, runs, seed), budget) for runs in budgets]
        )
    return row


def _pca_clusters(trial: Trial, feature_map: FeatureMap, runs: int, seed: int) -> Array:
    """The usual alternative to an atlas: Ward on a PCA of the features, told how many phases there are."""
    features = feature_map.read(trial.library.features[:runs], trial.library.feature_names).values
    spread = features.std(axis=0)
    standard = features / np.where(spread > 0, spread, 1)
    components = PCA(LATENT_SIZE)
    components.fit(standard, stream(seed, "pca"))
    return ward(components.encode(standard), len(np.unique(trial.phases[:runs])))
