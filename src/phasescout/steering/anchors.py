"""The one way to steer: a run is accepted with the score of the scored anchor that lies nearest to it.

The paper's anchors are the centres of clusters (clusters.py), and an atlas's are runs (runs.py).
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.steering.scores import require_some

RUNS_AT_ONCE = 2000
"""Their distances to a few thousand anchors take some tens of megabytes."""
MIN_ACCEPTANCE = 0.02
"""Below this share of accepted runs, a search that counts only accepted runs is stopped."""
GRACE_RUNS = 10
"""How many accepted runs a search may fall short of that share by bad luck."""


@dataclass(frozen=True)
class Steering:
    """Pass it as `Study(..., steering=...)`."""

    encode: Callable[[Array], Array]
    """(runs, features) to (runs, latent size), by a reducer that is never trained again."""
    centres: Array
    """The anchors, (anchors, latent size)."""
    scores: Array
    """The probability, for each anchor, that a run nearest to it is accepted."""
    earlier: "Steering | None" = None
    """What an earlier scoring gave 0 stays rejected: it was in no later cluster, so nobody could judge it."""

    def __post_init__(self) -> None:
        scores = np.asarray(self.scores, dtype=float)
        if scores.shape != (len(self.centres),):
            raise InputError(
                f"There are {scores.size} scores for {len(self.centres)} clusters. Give one each."
            )
        if not np.all((scores >= 0) & (scores <= 1)):
            raise InputError(f"The scores are {scores.tolist()}. Each is a probability: give 0 to 1.")
        require_some(scores)
        object.__setattr__(self, "scores", scores)

    def __call__(self, features: Array) -> float:
        return float(self.probabilities(features[None])[0])

    def probabilities(self, features: Array) -> Array:
        own = self.scores[nearest_anchor(self.encode(features), self.centres)]
        return own if self.earlier is None else np.where(self.earlier.probabilities(features) > 0, own, 0.0)

    def favourites(self, features: Array) -> Array:
        """The rows with the best score that any of them has: the runs that a steered search starts from."""
        probabilities = self.probabilities(features)
        if not probabilities.any():
            raise InputError("The scores accept none of the runs so far. Give more clusters a score above 0.")
        return np.flatnonzero(probabilities == probabilities.max())


def nearest_anchor(points: Array, anchors: Array) -> Array:
    """As `KMeans.predict`, which spends a hundred times longer checking its input than on one run."""
    nearest = np.empty(len(points), int)
    for start in range(0, len(points), RUNS_AT_ONCE):
        rows = slice(start, start + RUNS_AT_ONCE)
        nearest[rows] = cdist(points[rows], anchors, "sqeuclidean").argmin(axis=1)
    return nearest


def require_acceptance(accepted: int, tried: int, least: float = MIN_ACCEPTANCE) -> None:
    """Call it after each run: it ends a search whose scores accept almost nothing."""
    if accepted + GRACE_RUNS < least * tried:
        raise InputError(
            f"The scores accepted {accepted} of the last {tried} runs, a share below min_acceptance "
            f"({least:g}). Raise the scores, or give more clusters a score above 0."
        )
