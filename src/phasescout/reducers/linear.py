"""What the linear reducers share."""

import numpy as np

from phasescout.base.arrays import Array, Arrays


def project(rows: Array, axes: Array) -> Array:
    """rows @ axes.T, without BLAS, whose rounding depends on its threads and on the number of rows."""
    return np.einsum("rf,af->ra", rows, axes)


class LinearReducer:
    """Projects on `axes`, (latent size, features), about `centre`. A subclass's `fit` chooses both."""

    def __init__(self, latent_size: int) -> None:
        self.latent_size = latent_size
        self.centre, self.axes = np.empty(0), np.empty((latent_size, 0))

    def encode(self, features: Array) -> Array:
        return project(features - self.centre, self.axes)

    def state(self) -> Arrays:
        return {"centre": self.centre, "axes": self.axes}

    def restore(self, state: Arrays) -> None:
        self.centre, self.axes = state["centre"], state["axes"]
