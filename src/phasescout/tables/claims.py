"""A paper's checkable claims, each set against what we measured."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from pandas import DataFrame

from phasescout.tables.writing import write_table

COLUMNS = ("paper", "claim", "published", "measured", "verdict")
VERDICTS = {True: "reproduced", False: "not reproduced"}


@dataclass(frozen=True)
class Claim:
    paper: str
    """Either "curiosity" or "criticality"."""
    claim: str
    """Begins with the figure or equation, as in "Fig. 2F: ..."."""
    published: str
    measured: str
    reproduced: bool


def spread(values: ArrayLike, digits: int = 2, unit: str = "") -> str:
    """The mean ± the standard deviation over replicates; a single replicate has no spread to give."""
    values = np.asarray(values, dtype=float)
    deviation = f" ± {values.std(ddof=1):.{digits}f}" if values.size > 1 else ""
    return f"{values.mean():.{digits}f}{deviation}{unit}"


def tally(holds: ArrayLike, of: str = "replicates") -> str:
    """As in "7 of 10 replicates"."""
    return f"{np.count_nonzero(holds)} of {np.size(holds)} {of}"


def mostly(holds: ArrayLike) -> bool:
    """The verdict on a claim that each replicate can meet or miss: more than half must meet it."""
    return bool(2 * np.count_nonzero(holds) > np.size(holds))


def write_claims(path: str | Path, claims: Iterable[Claim]) -> None:
    rows = [
        (each.paper, each.claim, each.published, each.measured, VERDICTS[bool(each.reproduced)])
        for each in claims
    ]
    write_table(path, DataFrame(rows, columns=list(COLUMNS)))


def read_claims(*paths: str | Path) -> list[Claim]:
    """The rows of files that `write_claims` made, one file after another."""
    claims = []
    for path in paths:
        with Path(path).open(newline="", encoding="utf-8") as file:
            for row in csv.DictReader(file):
                verdict = row.pop("verdict")
                claims.append(Claim(**row, reproduced=verdict == VERDICTS[True]))
    return claims
