"""Steering a study by the scores that a user gave to its phases.

Phase numbers change as a study grows, so a score is kept with the runs that it was given to. A new run
takes the score of the scored run that behaves most like it, as its probability of being accepted.
"""

import hashlib
import math
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.features.protocol import FeatureMap
from phasescout.phases.find import embed
from phasescout.phases.gaps import squared_distances
from phasescout.strategies.library import Library, Status
from phasescout.study.history import History
from phasescout.tables.reading import read_table

ANCHORS_PER_SCORE = 400
SCORED_AT_ONCE = 2000


def run_checks(history: History, ids: Iterable[int]) -> list[str]:
    """For each run, a word that no run of another study has. The letter keeps it text in a spreadsheet."""
    library, digests = history.library, history.digests
    contents = (library.points[run].tobytes() + digests.get(run, "").encode() for run in map(int, ids))
    return [f"r{hashlib.sha256(content).hexdigest()[:6]}" for content in contents]


def in_order(by_run: Mapping[int, float]) -> tuple[Array, Array]:
    """The scored runs in order, and the score of each."""
    if not any(by_run.values()):
        raise InputError("Every score is 0, so no run could be followed up. Score some phase above 0.")
    runs = sorted(by_run)
    return np.array(runs, np.int64), np.array([by_run[run] for run in runs], float)


def scorer(library: Library, feature_map: FeatureMap, runs: Array, scores: Array) -> Callable[[Array], Array]:
    """From (runs, features) to the score of each."""
    alike = [np.flatnonzero(scores == score) for score in np.unique(scores)]
    rows = np.concatenate([each[:: math.ceil(len(each) / ANCHORS_PER_SCORE)] for each in alike])

    def nearest_scores(features: Array) -> Array:
        usable = rows[library.status[runs[rows]] == Status.OK]
        if not len(usable):
            return np.ones(len(features))
        together = np.concatenate([library.features[runs[usable]], features])
        anchors, others = np.split(embed(together, feature_map), [len(usable)])
        chunks = np.array_split(others, len(others) // SCORED_AT_ONCE + 1)
        nearest = np.concatenate([squared_distances(chunk, anchors).argmin(axis=1) for chunk in chunks])
        return scores[usable[nearest]]

    return nearest_scores


def read_scores(path: Path, history: History) -> dict[int, float]:
    table, library = read_table(path, ["id", "score"]), history.library
    ids, scores = table.integers("id").tolist(), table.numbers("score").tolist()
    checks = table.text("check") if "check" in table else [""] * len(table)
    by_run: dict[int, float] = {}
    for row, (run, score, check) in enumerate(zip(ids, scores, checks, strict=True)):
        is_good = 0 <= run < len(library) and library.status[run] == Status.OK
        if not is_good or check.lower() not in ("", *run_checks(history, [run])):
            raise table.error(
                row,
                f"run {run} is not a good run of this study, or not the one that was scored. "
                "Save the scores again from this study's own atlas.",
            )
        if not 0 <= score <= 1:
            raise table.error(row, f"the score is {score:g}. Give a number from 0 to 1.")
        if by_run.setdefault(run, score) != score:
            raise table.error(row, f"run {run} has a second, different score. Keep one.")
    return by_run
