"""scout against the other searches over a whole group of systems, at the largest budget."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from phasescout.workflow.settings.search_benchmark import SET_ASIDE

Row = tuple[str, float, str]
"""The measure, its value, and a remark."""


def ratios(averages: pd.DataFrame, best_peers: pd.DataFrame) -> pd.DataFrame:
    budget = averages["budget"].max()
    last = averages[averages["budget"] == budget]
    rows: list[tuple[str, str, float, str]] = []
    for group, aside in (("development", False), ("set aside", True)):
        systems = last[last["system"].isin(SET_ASIDE) == aside]
        if len(systems):
            peers = best_peers[best_peers["set_aside"] == aside]
            rows += [(group, *row) for row in (*_runs(peers, budget), *_phases(systems), _ami(systems))]
    return pd.DataFrame(rows, columns=["systems", "measure", "value", "remark"])


def _runs(best_peers: pd.DataFrame, budget: int) -> Iterator[Row]:
    """Where scout never gets there, the budget stands in for its runs, which gives a lower bound."""
    for goal, words in (("cover", "coverage"), ("even", "effective phases")):
        ours, theirs = best_peers[f"scout_runs_to_{goal}"], best_peers[f"peer_runs_to_{goal}"]
        never = ", ".join(best_peers["system"][np.isinf(ours)])
        yield (
            f"runs to reach the best peer's {words}, over that peer's (geometric mean)",
            np.exp(np.log(ours.clip(upper=budget) / theirs).mean()),
            f"a lower bound: not reached on {never}" if never else "",
        )


def _phases(last: pd.DataFrame) -> Iterator[Row]:
    effective = last.pivot(index="system", columns="search", values="effective_phases")
    for words, other in (
        ("the limit's", effective["limit"]),
        ("the number of phases", last.groupby("system")["phases"].first()),
        ("random's", effective["random"]),
    ):
        each = effective["scout"] / other
        yield f"effective phases over {words}, at worst", each.min(), f"on {each.idxmin()}"


def _ami(last: pd.DataFrame) -> Row:
    scout = last[last["search"] == "scout"]
    baseline = scout["ami_of_pca_clusters"].median()
    return "AMI of the atlas, median", scout["ami"].median(), f"PCA and Ward: {baseline:.2f}"
