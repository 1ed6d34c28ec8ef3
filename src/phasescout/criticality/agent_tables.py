"""Many agents' analyses as tables."""

from collections.abc import Mapping

import pandas as pd

from phasescout.base.arrays import Arrays, subgroup
from phasescout.criticality.joint_test import passes

PARTS = {"agents": "summary", "curves": "curves", "splines": "splines", "ranks": "ranks"}


def tables(analyses: Mapping[tuple[str, int], Arrays]) -> dict[str, pd.DataFrame]:
    """`analyses` is keyed by group and agent, which become the first two columns of every table."""
    found = {}
    for name, part in PARTS.items():
        frames = {key: pd.DataFrame(subgroup(arrays, part)) for key, arrays in analyses.items()}
        found[name] = pd.concat(frames, names=["group", "agent"]).reset_index(["group", "agent"])
    agents = found["agents"].reset_index(drop=True)
    found["agents"] = agents.assign(featured=agents.index == featured(agents))
    return found | {"tests": share_passing(agents)}


def featured(agents: pd.DataFrame) -> int:
    """The first agent to reach the right-hand top at β = 1; failing that, the one that is highest on average.

    Only the first group counts, which is that of the trained agents.
    """
    trained = agents[agents["group"] == agents["group"][0]]
    if "right_top" in trained and (trained["right_top"] > 0).any():
        return (trained["right_top"] > 0).idxmax()
    return trained["height"].idxmax()


def share_passing(agents: pd.DataFrame) -> pd.DataFrame:
    """How many agents of each group show each signature, the paper's two together, and all three."""
    shown = pd.DataFrame(passes(agents))
    shown = shown.assign(
        slope_and_peak=shown["zipf_slope"] & shown["peak_beta"], joint=agents["passes"], agents=1
    )
    return shown.groupby(agents["group"], sort=False).sum().reset_index()
