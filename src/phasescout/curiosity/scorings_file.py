"""steering.h5: the rounds of scoring so far, each with the frozen reducer and the centres that it scored."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from phasescout.base.arrays import Array, Arrays, nested, subgroup
from phasescout.reducers.table import reducer
from phasescout.steering.anchors import Steering
from phasescout.store import hdf5

KIND = "steering"


@dataclass(frozen=True)
class Scoring:
    method: dict[str, Any]
    reducer: Arrays
    centres: Array
    scores: Array


def steering_of(scorings: Sequence[Scoring]) -> Steering:
    *earlier, last = scorings
    frozen = reducer(last.method["name"], **last.method["reducer"])
    frozen.restore(last.reducer)
    return Steering(frozen.encode, last.centres, last.scores, steering_of(earlier) if earlier else None)


def write_scorings(path: str | Path, scorings: Sequence[Scoring]) -> None:
    arrays: Arrays = {}
    for number, each in enumerate(scorings, 1):
        parts = {"centres": each.centres, "scores": each.scores, **nested("reducer", each.reducer)}
        arrays |= nested(f"round{number}", parts)
    hdf5.write(path, KIND, arrays, settings={"methods": [each.method for each in scorings]}, seed=0)


def read_scorings(path: str | Path) -> list[Scoring]:
    stored = hdf5.read(path, KIND)
    scorings = []
    for number, method in enumerate(stored.settings["methods"], 1):
        parts = subgroup(stored.arrays, f"round{number}")
        scorings.append(Scoring(method, subgroup(parts, "reducer"), parts["centres"], parts["scores"]))
    return scorings
