"""A reducer learned from the study: the sums of features that differ least between neighbouring runs.

This is slow feature analysis (Wiskott and Sejnowski 2002) over the knobs. It cancels noise that several
features share, and so shows a gap that lies along no single one.
"""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.splits import Runs

MOST = 3
RUNS_A_DIRECTION = 10
"""With fewer runs for each direction, some sum would fit chance."""
KNOWN = 0.25
"""In spans. A feature takes part if nine runs in ten have less noise than this."""
FINEST = 0.005
"""In spans. Differences that small are not magnified."""


def slow_sums(runs: Runs) -> Array:
    """(sums, features) weights, scaled so that each sum ranges over 1."""
    values, noise, layout = runs.values, runs.noise, runs.layout
    used = np.flatnonzero(
        (runs.trust >= 1) & (np.quantile(noise, 0.9, axis=0) < KNOWN) & (np.ptp(values, axis=0) > FINEST)
    )
    if len(used) < 2 or len(values) < 2 * RUNS_A_DIRECTION:
        return np.empty((0, values.shape[1]))
    centred = values[:, used] - values[:, used].mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1][:, : len(values) // RUNS_A_DIRECTION]
    components = centred @ axes
    steps = components - components[layout.order[:, 1]]
    own = np.median(noise[:, used], axis=0) ** 2 + FINEST**2
    whitening = np.linalg.inv(np.linalg.cholesky(steps.T @ steps / len(steps) + axes.T * own @ axes)).T
    whitened = components @ whitening
    slowest = axes @ whitening @ np.linalg.eigh(whitened.T @ whitened).eigenvectors[:, ::-1][:, :MOST]
    weights = np.zeros((slowest.shape[1], values.shape[1]))
    weights[:, used] = (slowest / np.maximum(np.ptp(centred @ slowest, axis=0), 1.0)).T
    return weights
