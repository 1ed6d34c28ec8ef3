"""The shape of a cloud of latent points."""

import numpy as np

from phasescout.base.arrays import Array


def principal_axis(latent: Array) -> tuple[Array, float]:
    """The direction of the largest principal component, and its share of the variance."""
    variances, directions = np.linalg.eigh(np.cov(latent, rowvar=False))
    total = variances.sum()
    return directions[:, -1], float(variances[-1] / total) if total > 0 else 0.0


def leading_dimensions(latent: Array) -> list[int]:
    """The two latent dimensions that contribute most to the largest principal component, as in Fig. 4B."""
    direction, _ = principal_axis(latent)
    return np.argsort(-np.abs(direction), kind="stable")[:2].tolist()
