"""From a test of each replicate to a row of the table."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from phasescout.tables.claims import Claim, mostly, tally


def judge(claim: str, published: str, passes: ArrayLike, measured: str = "") -> Claim:
    """Reproduced if more than half of the replicates pass."""
    count = f"holds in {tally(passes)}"
    return Claim("curiosity", claim, published, f"{measured}; {count}" if measured else count, mostly(passes))


def judge_gain(claim: str, published: str, gain: ArrayLike, measured: str) -> Claim:
    """Chance alone wins six of ten often enough, so the mean gain must also exceed two standard errors."""
    gain = np.asarray(gain, dtype=float)
    judged = judge(claim, published, gain > 0, measured)
    if judged.reproduced and gain.size > 1 and gain.mean() <= 2 * gain.std(ddof=1) / np.sqrt(gain.size):
        return replace(judged, measured=f"{judged.measured}, which is within chance", reproduced=False)
    return judged


def in_figure_order(claims: Iterable[Claim]) -> list[Claim]:
    """The paper's equations belong to its Fig. 5, so a claim that names no figure goes there."""
    return sorted(claims, key=lambda each: (re.findall(r"^Fig\. (\w+)", each.claim) or ["5Z"])[0])
