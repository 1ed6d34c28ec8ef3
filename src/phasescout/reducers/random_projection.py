"""Gaussian random projection, drawn once and kept."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.reducers.linear import LinearReducer


class RandomProjection(LinearReducer):
    def fit(self, features: Array, rng: Generator) -> None:
        if not self.axes.size:
            self.centre = np.zeros(features.shape[1])
            self.axes = rng.normal(0, self.latent_size**-0.5, (self.latent_size, features.shape[1]))
