"""How much of a shared latent space a search covers, with no knowledge of its phases (Appendix E.2)."""

from collections.abc import Sequence

import numpy as np

from phasescout.base.arrays import Array

BINS = 80


def cubes(latents: Sequence[Array]) -> list[Array]:
    """For each search, a number for the cube that each of its runs lies in.

    The grid spans the points of all the searches together, so that their counts can be compared.
    """
    points = np.concatenate(latents).astype(float)
    low, extent = points.min(axis=0), np.ptp(points, axis=0)
    unit = (points - low) / np.where(extent > 0, extent, 1)
    corners = np.minimum((unit * BINS).astype(int), BINS - 1)
    numbers = np.unique(corners, axis=0, return_inverse=True)[1].ravel()
    return np.split(numbers, np.cumsum([len(latent) for latent in latents])[:-1])


def diversity(cells: Array) -> int:
    """The number of cells that hold a run."""
    return len(np.unique(cells))


def entropy(cells: Array) -> float:
    """Of the runs over the cells, in nats."""
    shares = np.unique(cells, return_counts=True)[1] / len(cells)
    return float(shares @ np.log(1 / shares))
