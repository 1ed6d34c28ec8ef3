"""The run that stands for each cluster."""

from collections.abc import Callable

import numpy as np

from phasescout.base.arrays import Array


def representatives(latent: Array, labels: Array, centre: Callable[..., Array] = np.median) -> Array:
    """For each label from 0 up that occurs, the index of the member nearest to its cluster's `centre`."""
    chosen = []
    for label in np.unique(labels[labels >= 0]):
        members = np.flatnonzero(labels == label)
        offsets = latent[members] - centre(latent[members], axis=0)
        chosen.append(members[np.linalg.norm(offsets, axis=1).argmin()])
    return np.array(chosen, dtype=int)
