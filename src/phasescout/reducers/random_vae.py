"""The paper's convolutional VAE (Appendix C), with its initial weights and never trained."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array, Arrays
from phasescout.base.errors import InputError
from phasescout.reducers.linear import project
from phasescout.reducers.vae_layout import Layout, image_patches, vector_patches


class RandomVAE:
    """Features are a flat image of `image_shape` with pixels in [0, 1].

    With no `image_shape` they are any vector, and each `fit` scales each feature to [0, 1] over its runs.
    """

    def __init__(
        self, latent_size: int, image_shape: tuple[int, int] | None = None, filters: int = 4
    ) -> None:
        self.latent_size, self.image_shape, self.filters = latent_size, image_shape, filters
        self.weights = np.empty(0, np.float32)
        self.low, self.span = np.empty(0), np.empty(0)

    def fit(self, features: Array, rng: Generator) -> None:
        size = features.shape[1]
        if self.image_shape is None:
            self.low = features.min(axis=0).astype(float)
            span = features.max(axis=0) - self.low
            self.span = np.where(span > 0, span, 1.0)
        elif size == np.prod(self.image_shape) and features.min() >= 0 and features.max() <= 1:
            self.low, self.span = np.zeros(size), np.ones(size)
        else:
            raise InputError(
                f"The VAE expects images of shape {tuple(self.image_shape)} with pixels in [0, 1], but got "
                f"{size} features in [{features.min():g}, {features.max():g}]. Correct or omit image_shape."
            )
        if not self.weights.size:
            self._lay_out()
            self.weights = self.layout.draw_weights(rng)

    def _lay_out(self) -> None:
        pixels = (
            vector_patches(len(self.low)) if self.image_shape is None else image_patches(*self.image_shape)
        )
        self.layout = Layout(pixels, self.filters, self.latent_size)

    def patches(self, features: Array) -> Array:
        return self.layout.cut((features - self.low) / self.span)

    def encode(self, features: Array) -> Array:
        """The mean of each run's latent distribution. It is in numpy, which spares a job torch's import."""
        layers = self.layout.split(self.weights.astype(float))
        convolution, mean = layers.convolution, layers.heads[: self.latent_size]
        hidden = np.einsum("fk,rkp->rfp", convolution[:, :-1], self.patches(features)) + convolution[:, -1:]
        hidden = np.maximum(hidden, 0).reshape(len(features), self.layout.hidden_size)
        return project(hidden, mean[:, :-1]) + mean[:, -1]

    def state(self) -> Arrays:
        return {"weights": self.weights, "low": self.low, "span": self.span}

    def restore(self, state: Arrays) -> None:
        self.weights, self.low, self.span = state["weights"], state["low"], state["span"]
        self._lay_out()
