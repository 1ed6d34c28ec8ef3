"""Principal component analysis, with scikit-learn's conventions but without its second of import time."""

import numpy as np
from numpy.random import Generator
from threadpoolctl import threadpool_limits

from phasescout.base.arrays import Array
from phasescout.reducers.linear import LinearReducer


class PCA(LinearReducer):
    def fit(self, features: Array, rng: Generator) -> None:
        """Axes past the number of runs or of features are zero."""
        self.centre = features.mean(axis=0, dtype=np.float64)
        with threadpool_limits(1):  # so that any number of cores gives the same bytes
            leading = np.linalg.svd(features - self.centre, full_matrices=False).Vh[: self.latent_size]
        largest = np.take_along_axis(leading, np.abs(leading).argmax(axis=1, keepdims=True), axis=1)
        self.axes = np.zeros((self.latent_size, features.shape[1]))
        self.axes[: len(leading)] = leading * np.sign(largest)
