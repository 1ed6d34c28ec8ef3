"""Clusters of a frozen latent space, for a person to score (Falk et al. 2024, Appendix F)."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.phases.representatives import representatives
from phasescout.steering.anchors import nearest_anchor


@dataclass(frozen=True)
class Clusters:
    centres: Array
    """(clusters, latent size), the largest cluster first."""
    labels: Array
    representatives: Array
    """For each cluster, the run nearest to its mean."""


def find_clusters(latent: Array, count: int, rng: Generator) -> Clusters:
    """k-means; with fewer than `count` different points, one cluster for each."""
    from sklearn.cluster import KMeans  # a second to import, and the steered search has no use for it

    count = min(count, len(np.unique(latent, axis=0)))
    centres = KMeans(count, random_state=rng.integers(2**31)).fit(latent).cluster_centers_
    sizes = np.bincount(nearest_anchor(latent, centres))
    centres = centres[np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]]
    labels = nearest_anchor(latent, centres)
    return Clusters(centres, labels, representatives(latent, labels, centre=np.mean))
