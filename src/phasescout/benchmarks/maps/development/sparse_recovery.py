"""Compressed sensing: recover a sparse signal from some of its cosine coefficients, by least ℓ₁ norm."""

import numpy as np
from numpy.random import Generator
from scipy import fft, stats

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.system import System

LENGTH, ITERATIONS, SHRINKAGE = 1024, 200, 0.1
ROUNDING = 0.04
"""In the sparsity, for a signal of this length and so many iterations."""


def simulate(sampling: float, sparsity: float, rng: Generator) -> Array:
    """The estimate's relative error, its ℓ₁ norm over the signal's, and the share of the support it finds.

    `sampling` is measurements per unknown, and `sparsity` is nonzero values per measurement.
    """
    measured = rng.permutation(LENGTH) < sampling * LENGTH
    support = rng.permutation(LENGTH) < sparsity * sampling * LENGTH
    signal = support * rng.choice([-1.0, 1.0], LENGTH)
    data, state = fft.dct(signal, norm="ortho"), np.zeros(LENGTH)
    for _ in range(ITERATIONS):  # Douglas–Rachford splitting
        removed = state.clip(-SHRINKAGE, SHRINKAGE)
        spectrum = fft.dct(state - 2 * removed, norm="ortho")
        estimate = fft.idct(np.where(measured, data, spectrum), norm="ortho")
        state = estimate + removed
    error = np.linalg.norm(estimate - signal) / np.linalg.norm(signal)
    found = support[np.argsort(-np.abs(estimate))[: support.sum()]].mean()
    return np.array([error, np.abs(estimate).sum() / support.sum(), found])


def threshold(sampling: float) -> float:
    """The sparsity at which the statistical dimension of the ℓ₁ norm's descent cone equals the sampling."""
    level = np.linspace(0.01, 4, 400)
    tails = 2 * ((1 + level**2) * stats.norm.cdf(-level) - level * stats.norm.pdf(level))
    return float(((1 - tails / sampling) / (1 + level**2 - tails)).max())


def truth(sampling: float, sparsity: float) -> str | None:
    margin = threshold(sampling) - sparsity
    return None if abs(margin) < ROUNDING else "recovered" if margin > 0 else "lost"


SYSTEM = System(
    {"sampling": (0.15, 0.9), "sparsity": (0.05, 0.95)},
    "vector",
    simulate,
    truth,
    "Exact for long signals: the Donoho–Tanner curve",
    noisy=True,
)
