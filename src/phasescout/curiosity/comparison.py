"""Measure every method's search of one model: Figs 2F, 3F, 4D and 8."""

from collections.abc import Mapping

import numpy as np
from pandas import DataFrame

from phasescout.base.arrays import Arrays
from phasescout.curiosity.library_file import Search
from phasescout.curiosity.metrics.coverage import cubes, diversity, entropy
from phasescout.curiosity.metrics.ideal_sampling import KNOWN_PHASES, divergence_from_ideal
from phasescout.reducers.protocol import Reducer

CURVE_POINTS = 40


def compare(system: str, searches: Mapping[str, Search], shared: Reducer) -> DataFrame:
    """One replicate: a row for each method and each count of runs, with the metrics of the runs so far."""
    cells = cubes([shared.encode(search.features) for search in searches.values()])
    rows = []
    for (method, search), visited in zip(searches.items(), cells, strict=True):
        seed_runs = np.count_nonzero(search.round == 0)
        even_steps = np.ceil(np.arange(1, CURVE_POINTS + 1) * len(visited) / CURVE_POINTS).astype(int)
        for runs in np.union1d(even_steps, [1, seed_runs]):
            row = {"method": method, "runs": runs, "seed_library": runs <= seed_runs}
            row |= {"diversity": diversity(visited[:runs]), "entropy": entropy(visited[:runs])}
            rows.append(row | _against_ideal(system, search, runs))
    return DataFrame(rows)


def by_name(search: Search, runs: int | None = None) -> Arrays:
    """Each parameter's values, in all runs or in the first `runs`."""
    return dict(zip(search.names, search.parameters[:runs].T, strict=True))


def _against_ideal(system: str, search: Search, runs: int) -> dict[str, float]:
    if system not in KNOWN_PHASES:
        return {}
    known = KNOWN_PHASES[system]
    shares = known.shares(by_name(search, runs))
    named = {f"share_{name}": share for name, share in zip(known.names, shares, strict=True)}
    return {"divergence": divergence_from_ideal(shares), **named}
