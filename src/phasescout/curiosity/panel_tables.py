"""The numbers behind each panel of Figs 2, 3, 4, 7 and 8, by the name of their file in results/tables."""

from collections.abc import Sequence

import numpy as np
from pandas import DataFrame, concat

from phasescout.base.arrays import Array
from phasescout.curiosity.comparison import by_name
from phasescout.curiosity.featured import Featured
from phasescout.curiosity.library_file import Search
from phasescout.curiosity.metrics.ideal_sampling import KNOWN_PHASES

HISTOGRAM_BINS = 40
QUARTER_BINS = 8
"""Appendix E.3."""
MOST_TRACES = 15
"""HDBSCAN can find hundreds of clusters. Fig. 7 shows the representatives of the largest."""


def fig2(shown: Featured, first_latent: Array, metrics: DataFrame) -> dict[str, DataFrame]:
    return {
        "fig2b": _histogram(shown),
        "fig2c": shown.start_and_end(first_latent),
        "fig2d": shown.traces(),
        "fig2e": _coupling_by_quarter(shown),
        "fig2f": _final(metrics, "divergence"),
    }


def fig3(shown: Featured, first_latent: Array, metrics: DataFrame) -> dict[str, DataFrame]:
    runs = shown.runs()
    timed = runs.assign(quarter=quarters(len(runs)), in_regions=in_chimera_regions(shown.search))
    return {
        "fig3b": runs,
        "fig3c": shown.start_and_end(first_latent),
        "fig3d": shown.traces(),
        "fig3e": timed.assign(percent_in_regions=100 * timed.groupby("quarter").in_regions.transform("mean")),
        "fig3f": _final(metrics, "divergence"),
    }


def fig4(shown: Featured, first_latent: Array, metrics: DataFrame) -> dict[str, DataFrame]:
    return {
        "fig4b": shown.start_and_end(first_latent),
        "fig4c": shown.traces(),
        "fig4d": _curves(metrics, "diversity"),
        "fig4d_final": _final(metrics, "diversity"),
    }


def fig7(uniform: Featured, chimera: Featured, three_population: Featured) -> dict[str, DataFrame]:
    tables = {"fig7a_histogram": _histogram(uniform)}
    for letter, shown in zip("abc", (uniform, chimera, three_population), strict=True):
        runs, traces = shown.latent_runs(), shown.traces()
        largest = runs.cluster[runs.cluster > 0].value_counts().index[:MOST_TRACES]
        tables[f"fig7{letter}_runs"] = runs.assign(
            representative=runs.representative & runs.cluster.isin(largest)
        )
        tables[f"fig7{letter}_traces"] = traces[traces.cluster.isin(largest)]
    couplings = tables["fig7c_runs"].filter(regex=r"^K\d\d$")
    tables["fig7c_runs"]["share_within"] = couplings[["K11", "K22", "K33"]].sum(axis=1) / couplings.sum(
        axis=1
    )
    return tables


def fig8(metrics: Sequence[DataFrame]) -> dict[str, DataFrame]:
    return {f"fig8{letter}": _curves(table, "entropy") for letter, table in zip("abc", metrics, strict=True)}


def quarters(runs: int) -> Array:
    """The quarter of the search, 1 to 4, in which each run was made."""
    return 4 * np.arange(runs) // runs + 1


def in_chimera_regions(search: Search) -> Array:
    known = KNOWN_PHASES["chimera"]
    return known.locate(by_name(search)) != known.names.index("synchronised")


def _count_over_coupling(shown: Featured, groups: Array, name: str, bins: int) -> DataFrame:
    coupling = shown.search.parameters[:, 0]
    low, high = shown.experiment["ranges"]["K"]
    edges = np.linspace(low, high, bins + 1)
    frame = DataFrame({"replicate": shown.replicate, "K_low": edges[:-1], "K_high": edges[1:]})
    counts = {group: np.histogram(coupling[groups == group], edges)[0] for group in np.unique(groups)}
    return concat(
        [frame.assign(**{name: group}, runs=runs) for group, runs in counts.items()], ignore_index=True
    )


def _histogram(shown: Featured) -> DataFrame:
    table = _count_over_coupling(shown, shown.clustering.labels + 1, "cluster", HISTOGRAM_BINS)
    return table.assign(runs_if_random=table.runs.sum() / HISTOGRAM_BINS)


def _coupling_by_quarter(shown: Featured) -> DataFrame:
    table = _count_over_coupling(shown, quarters(len(shown.search.round)), "quarter", QUARTER_BINS)
    return table.assign(percent=100 * table.runs / table.groupby("K_low").runs.transform("sum").clip(lower=1))


def _final(metrics: DataFrame, metric: str) -> DataFrame:
    """Each replicate's metric at the end, beside its method's mean and standard deviation."""
    final = metrics.loc[metrics.runs == metrics.runs.max(), ["method", "replicate", metric]]
    by_method = final.groupby("method")[metric]
    return final.assign(mean=by_method.transform("mean"), sd=by_method.transform("std"))


def _curves(metrics: DataFrame, metric: str) -> DataFrame:
    by_count = metrics.groupby(["method", "runs", "seed_library"], sort=False)[metric]
    return by_count.agg(mean="mean", sd="std", replicates="count").reset_index()
