"""From stored trials to tables of measures."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_mutual_info_score

from phasescout.base.arrays import Array, Arrays, subgroup
from phasescout.benchmarks.search import measures
from phasescout.benchmarks.search.ratios import ratios
from phasescout.benchmarks.search.records import KIND
from phasescout.store import hdf5
from phasescout.workflow.settings.search_benchmark import PEERS, SET_ASIDE

CURVE_POINTS = 50


@dataclass(frozen=True)
class Trials:
    """All seeds of one search on one system. The arrays have a row for each seed."""

    system: str
    search: str
    seeds: list[int]
    budgets: list[int]
    present: Array
    arrays: Arrays

    def coverage(self) -> Array:
        """After each run, the median over seeds."""
        return np.median(measures.running_coverage(self.arrays["phases"], self.present), axis=0)

    def effective_phases(self) -> Array:
        """After each run, the mean over seeds."""
        return measures.running_effective_number(self.arrays["phases"], self.present).mean(axis=0)


def read_trials(paths: Iterable[str | Path]) -> Iterator[Trials]:
    for path in paths:
        stored = hdf5.read(path, KIND)
        system, seeds, budgets = (stored.settings[key] for key in ("system", "seeds", "budgets"))
        for search in stored.settings["searches"]:
            yield Trials(system, search, seeds, budgets, stored["present"], subgroup(stored.arrays, search))


def make_tables(paths: Iterable[str | Path]) -> dict[str, pd.DataFrame]:
    everything = list(read_trials(paths))
    each_seed = pd.DataFrame([row for trials in everything for row in _measure(trials)])
    averages = _average(each_seed)
    by_system: dict[str, dict[str, Trials]] = {}
    for trials in everything:
        by_system.setdefault(trials.system, {})[trials.search] = trials
    best_peers = pd.DataFrame([_against_best_peer(searches) for searches in by_system.values()])
    return {
        "each_seed": each_seed,
        "averages": averages,
        "curves": pd.concat(map(_curve, everything)),
        "best_peers": best_peers,
        "ratios": ratios(averages, best_peers),
    }


def _measure(trials: Trials) -> Iterator[dict[str, Any]]:
    for replicate, seed in enumerate(trials.seeds):
        own = {name: array[replicate] for name, array in trials.arrays.items()}
        for index, budget in enumerate(trials.budgets):
            phases = own["phases"][:budget]
            row = {"system": trials.system, "search": trials.search, "budget": budget, "seed": seed}
            row["phases"] = len(trials.present)
            row["effective_phases"] = measures.effective_number(phases)
            row["runs_to_see_all"] = measures.runs_to_see_all(phases, trials.present)
            for column, labels in (("ami", "found"), ("ami_of_pca_clusters", "clustered")):
                if labels in own:
                    row[column] = adjusted_mutual_info_score(phases, own[labels][index, :budget])
            if budget == trials.budgets[-1]:
                row["choosing_ms"] = 1000 * own.get("choosing_seconds", np.nan)
                row["effective_behaviours"] = (
                    measures.effective_number(own["behaviours"]) if "behaviours" in own else np.nan
                )
            yield row


def _average(each_seed: pd.DataFrame) -> pd.DataFrame:
    """Medians where one seed may be infinite, or may have compiled a kernel; otherwise means."""
    groups = each_seed.groupby(["system", "search", "budget"], sort=False, as_index=False)
    return groups.agg(
        phases=("phases", "first"),
        effective_phases=("effective_phases", "mean"),
        effective_phases_sd=("effective_phases", "std"),
        runs_to_see_all=("runs_to_see_all", "median"),
        ami=("ami", "mean"),
        ami_of_pca_clusters=("ami_of_pca_clusters", "mean"),
        effective_behaviours=("effective_behaviours", "mean"),
        effective_behaviours_sd=("effective_behaviours", "std"),
        choosing_ms=("choosing_ms", "median"),
    )


def _curve(trials: Trials) -> pd.DataFrame:
    runs = np.unique(np.geomspace(10, trials.budgets[-1], CURVE_POINTS).round().astype(int))
    columns = {
        "effective_phases": trials.effective_phases()[runs - 1],
        "coverage": trials.coverage()[runs - 1],
    }
    return pd.DataFrame({"system": trials.system, "search": trials.search, "runs": runs, **columns})


def _against_best_peer(searches: dict[str, Trials]) -> dict[str, Any]:
    """The runs that scout needs to do what the best peer on this system does within the budget."""
    scout = searches["scout"]
    coverage = {peer: searches[peer].coverage() for peer in PEERS}
    most = max(curve[-1] for curve in coverage.values())
    covering_peer = min(PEERS, key=lambda peer: measures.runs_to_reach(coverage[peer], most))
    effective = {peer: searches[peer].effective_phases() for peer in PEERS}
    evenest_peer = max(PEERS, key=lambda peer: effective[peer][-1])
    level = effective[evenest_peer][-1]
    return {
        "system": scout.system,
        "set_aside": scout.system in SET_ASIDE,
        "coverage": most,
        "covering_peer": covering_peer,
        "peer_runs_to_cover": measures.runs_to_reach(coverage[covering_peer], most),
        "scout_runs_to_cover": measures.runs_to_reach(scout.coverage(), most),
        "limit_runs_to_cover": measures.runs_to_reach(searches["limit"].coverage(), most),
        "effective_phases": level,
        "evenest_peer": evenest_peer,
        "peer_runs_to_even": measures.runs_to_reach(effective[evenest_peer], level),
        "scout_runs_to_even": measures.runs_to_reach(scout.effective_phases(), level),
    }
