"""Steering a search by scores given to clusters of a frozen latent space (Falk et al. 2024, Appendix F).

Nothing here knows the system: a `Steering` maps a run's features to the probability that it is accepted.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.phases.representatives import representatives

MIN_ACCEPTANCE = 0.02
"""Below this share of accepted runs, a search that counts only accepted runs is stopped."""
GRACE_RUNS = 10
"""How many accepted runs a search may fall short of that share by bad luck."""


@dataclass(frozen=True)
class Clusters:
    centres: Array
    """(clusters, latent size), the largest cluster first."""
    labels: Array
    representatives: Array
    """For each cluster, the run nearest to its mean."""


@dataclass(frozen=True)
class Steering:
    """Pass it as `Study(..., steering=...)`."""

    encode: Callable[[Array], Array]
    """(runs, features) to (runs, latent size), by a reducer that is never trained again."""
    centres: Array
    scores: Array
    """The probability, for each cluster, that a run in it is accepted."""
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
        if not scores.any():
            raise InputError("Every score is 0, so no run would be accepted. Give some cluster a score of 1.")
        object.__setattr__(self, "scores", scores)

    def __call__(self, features: Array) -> float:
        return float(self.probabilities(features[None])[0])

    def probabilities(self, features: Array) -> Array:
        own = self.scores[nearest_centre(self.encode(features), self.centres)]
        return own if self.earlier is None else np.where(self.earlier.probabilities(features) > 0, own, 0.0)

    def favourites(self, features: Array) -> Array:
        """The rows with the best score that any of them has: the runs that a steered search starts from."""
        probabilities = self.probabilities(features)
        if not probabilities.any():
            raise InputError("The scores accept none of the runs so far. Give more clusters a score above 0.")
        return np.flatnonzero(probabilities == probabilities.max())


def nearest_centre(latent: Array, centres: Array) -> Array:
    """As `KMeans.predict`, which spends a hundred times longer checking its input than on one run."""
    return ((latent[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)


def find_clusters(latent: Array, count: int, rng: Generator) -> Clusters:
    """k-means; with fewer than `count` different points, one cluster for each."""
    from sklearn.cluster import KMeans  # a second to import, and the steered search has no use for it

    count = min(count, len(np.unique(latent, axis=0)))
    centres = KMeans(count, random_state=rng.integers(2**31)).fit(latent).cluster_centers_
    sizes = np.bincount(nearest_centre(latent, centres))
    centres = centres[np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]]
    labels = nearest_centre(latent, centres)
    return Clusters(centres, labels, representatives(latent, labels, centre=np.mean))


def require_acceptance(accepted: int, tried: int, least: float = MIN_ACCEPTANCE) -> None:
    """Call it after each run: it ends a search whose scores accept almost nothing."""
    if accepted + GRACE_RUNS < least * tried:
        raise InputError(
            f"The scores accepted {accepted} of the last {tried} runs, a share below min_acceptance "
            f"({least:g}). Raise the scores, or give more clusters a score above 0."
        )
