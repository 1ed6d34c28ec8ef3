"""Agglomerative clustering with Ward's linkage (Appendix D)."""

import fastcluster
import numpy as np
from scipy.cluster.hierarchy import fcluster

from phasescout.base.arrays import Array


def ward(latent: Array, clusters: int) -> Array:
    """Labels from 0. Equal points are never parted, so fewer distinct points give fewer clusters.

    This is scikit-learn's `AgglomerativeClustering`, without its table of all pairwise distances.
    """
    if len(latent) < 2:
        return np.zeros(len(latent), dtype=int)
    merges = fastcluster.linkage_vector(np.array(latent, dtype=float), method="ward")
    distinct = len(np.unique(latent, axis=0))
    return fcluster(merges, min(clusters, distinct), criterion="maxclust").astype(int) - 1
