"""From a test of each replicate to a row of the table."""

import re
from collections.abc import Iterable

from numpy.typing import ArrayLike

from phasescout.claims import Claim, mostly, tally


def judge(claim: str, published: str, passes: ArrayLike, measured: str = "") -> Claim:
    """Reproduced if more than half of the replicates pass."""
    count = f"holds in {tally(passes)}"
    return Claim("curiosity", claim, published, f"{measured}; {count}" if measured else count, mostly(passes))


def in_figure_order(claims: Iterable[Claim]) -> list[Claim]:
    """The paper's equations belong to its Fig. 5, so a claim that names no figure goes there."""
    return sorted(claims, key=lambda each: (re.findall(r"^Fig\. (\w+)", each.claim) or ["5Z"])[0])
