"""What scout is meant to achieve, against what it does."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from phasescout.workflow.settings.search_benchmark import PEERS, SET_ASIDE

MOST_RUNS = 0.5
SHARE_OF_LIMIT = 0.85
BEHAVIOURS = {"chimera": (30, 4), "three_population": (110, 2)}
"""The least effective behaviours, and the least multiple of the best peer's."""
LEAST_AMI = 0.8
MOST_MS = 10

Row = tuple[str, str, str, str, bool]


def check_targets(summary: pd.DataFrame, contest: pd.DataFrame) -> pd.DataFrame:
    budget = summary["budget"].max()
    last = summary[summary["budget"] == budget]
    rows: list[Row] = []
    for group, aside in (("development", False), ("set aside", True)):
        systems = last[last["system"].isin(SET_ASIDE) == aside]
        if len(systems):
            rows += _runs(contest[contest["set_aside"] == aside], budget, group)
            rows += _phases(systems, group)
    rows += _behaviours(last)
    scout = last[last["search"] == "scout"]
    slowest = scout["choosing_ms"].max()
    rows.append(_ami(scout, "all"))
    rows.append(("ms to choose a run, at most", "all", f"< {MOST_MS}", f"{slowest:.2f}", slowest < MOST_MS))
    table = pd.DataFrame(rows, columns=["score", "systems", "target", "measured", "verdict"])
    return table.assign(verdict=np.where(table["verdict"], "met", "missed"))


def _runs(contest: pd.DataFrame, budget: int, group: str) -> Iterator[Row]:
    """Where scout never gets there, the budget gives a lower bound, and the target counts as missed."""
    for goal, words in (("cover", "coverage"), ("even", "effective phases")):
        ours, theirs = contest[f"scout_runs_to_{goal}"], contest[f"peer_runs_to_{goal}"]
        ratio = np.exp(np.log(ours.clip(upper=budget) / theirs).mean())
        never = ", ".join(contest["system"][np.isinf(ours)])
        measured = f"> {ratio:.2f} (not reached on {never})" if never else f"{ratio:.2f}"
        score = f"runs to reach the best peer's {words}, over that peer's (geometric mean)"
        yield score, group, f"≤ {MOST_RUNS}", measured, ratio <= MOST_RUNS and not never


def _phases(last: pd.DataFrame, group: str) -> Iterator[Row]:
    effective = last.pivot(index="system", columns="search", values="effective_phases")
    # The limit is only a search, which can be beaten. Nothing can beat the number of phases.
    effective["ceiling"] = last.groupby("system")["phases"].first()
    for other, words, least in (
        ("limit", "the limit's", SHARE_OF_LIMIT),
        ("ceiling", "the number of phases", SHARE_OF_LIMIT),
        ("random", "random's", 1),
    ):
        ratios = (effective["scout"] / effective[other]).sort_values()
        shown = ratios.iloc[: max(1, (ratios < least).sum())]
        measured = ", ".join(f"{ratio:.2f} ({system})" for system, ratio in shown.items())
        yield f"effective phases over {words}, at worst", group, f"≥ {least}", measured, ratios.min() >= least
    yield _ami(last[last["search"] == "scout"], group)


def _ami(scout: pd.DataFrame, group: str) -> Row:
    ami, baseline = scout["ami"].median(), scout["ami_of_pca_clusters"].median()
    measured = f"{ami:.2f} (PCA and Ward: {baseline:.2f})"
    return "AMI of the atlas, median", group, f"≥ {LEAST_AMI}", measured, ami >= LEAST_AMI


def _behaviours(last: pd.DataFrame) -> Iterator[Row]:
    for system, rows in last[last["system"].isin(BEHAVIOURS)].groupby("system"):
        least, multiple = BEHAVIOURS[str(system)]
        behaviours = rows.set_index("search")["effective_behaviours"]
        ours, peers = behaviours["scout"], behaviours[list(PEERS)]
        ratio = ours / peers.max()
        yield "effective behaviours", str(system), f"≥ {least}", f"{ours:.1f}", ours >= least
        measured = f"{ratio:.2f} ({peers.idxmax()}: {peers.max():.1f})"
        yield (
            "effective behaviours over the best peer's",
            str(system),
            f"≥ {multiple}",
            measured,
            ratio >= multiple,
        )
