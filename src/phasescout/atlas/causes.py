"""The region in which runs fail for each reason, and the knobs that decide it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.failures import by_cause
from phasescout.phases.predict import Predictor
from phasescout.phases.shares import estimate_shares

MOST_CAUSES = 6
OTHERS = "other reasons"
PROOF = 1e-3
"""The chance that failures which strike at random are predicted as well as these."""

Predict = Callable[[Array, Array], Predictor]


@dataclass(frozen=True)
class Cause:
    reason: str
    rows: Array
    predictor: Predictor | None
    """Of the label 1 where a run fails for this reason. None if no knob is seen to decide it."""
    rate: float
    """Its share of all runs."""

    def chances(self, points: Array) -> Array:
        return (
            self.predictor.probabilities(points)[:, 1] if self.predictor else np.full(len(points), self.rate)
        )

    def share(self, probes: Array) -> tuple[float, float]:
        """Of the space, with one standard error."""
        if self.predictor is None:
            return self.rate, self.rate * np.sqrt((1 - self.rate) / len(self.rows))
        shares = estimate_shares(self.predictor, probes)
        return shares.share[1], shares.error[1]


def find_causes(reasons: dict[int, str], ids: Array, points: Array, predict: Predict) -> list[Cause]:
    """The commonest first. `predict` makes a predictor from points and their labels."""
    groups, causes = by_cause(reasons), []
    if len(groups) > MOST_CAUSES:
        groups[MOST_CAUSES - 1 :] = [(OTHERS, [run for _, runs in groups[MOST_CAUSES - 1 :] for run in runs])]
    for reason, runs in groups:
        labels = np.isin(ids, runs).astype(int)
        predictor = predict(points, labels) if _has_a_region(points, labels, predict) else None
        causes.append(Cause(reason, np.flatnonzero(labels), predictor, float(labels.mean())))
    return causes


def _has_a_region(points: Array, labels: Array, predict: Predict) -> bool:
    """Whether each half of the runs tells which of the other half fail.

    A predictor finds some knob even in failures that strike at random, as a lost machine's do.
    """
    from scipy.stats import mannwhitneyu  # slow to import, and most atlases do without

    if np.bincount(labels, minlength=2).min() < 2:
        return False
    order, chances = np.argsort(labels, kind="stable"), np.empty(len(labels))
    for seen, unseen in ((order[::2], order[1::2]), (order[1::2], order[::2])):
        chances[unseen] = predict(points[seen], labels[seen]).probabilities(points[unseen])[:, 1]
    return bool(
        mannwhitneyu(chances[labels == 1], chances[labels == 0], alternative="greater").pvalue < PROOF
    )
