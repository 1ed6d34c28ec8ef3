"""Clustering by density with HDBSCAN, which needs no number of clusters (Appendix D)."""

import numpy as np
from hdbscan import HDBSCAN

from phasescout.base.arrays import Array

NOISE = -1


def density_clusters(latent: Array, min_size: int) -> Array:
    """Labels from 0, and `NOISE` for a point in no cluster."""
    if len(latent) < 2 * min_size:
        return np.full(len(latent), NOISE)  # HDBSCAN reports a cluster only where it splits from another
    clusterer = HDBSCAN(min_cluster_size=min_size, core_dist_n_jobs=1)
    return clusterer.fit_predict(np.asarray(latent, dtype=float)).astype(int)
