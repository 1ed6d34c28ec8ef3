"""Where the VAE's pixels and weights lie.

The convolution has kernel 3, stride 3 and padding 1. Its patches do not overlap, so it and its transpose
are matrix products. All weights are one flat vector, so that Adam updates them at once.
"""

from dataclasses import dataclass
from math import ceil, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array

PATCH = 9
PADDING = -1


def image_patches(rows: int, columns: int) -> Array:
    """(9, patches): each patch's pixels as indices into the flat image, or PADDING."""
    down, across = ceil((rows + 1) / 3), ceil((columns + 1) / 3)
    padded = np.full((3 * down, 3 * across), PADDING)
    padded[1 : rows + 1, 1 : columns + 1] = np.arange(rows * columns).reshape(rows, columns)
    return padded.reshape(down, 3, across, 3).transpose(1, 3, 0, 2).reshape(PATCH, -1)


def vector_patches(size: int) -> Array:
    """The same for features that are no image: nine in a row make a patch."""
    return np.pad(np.arange(size), (0, -size % PATCH), constant_values=PADDING).reshape(-1, PATCH).T


class Layers(NamedTuple):
    """Something for each layer, in order. In a matrix of weights, the last column is the bias."""

    convolution: Any
    heads: Any
    """The rows of the mean, then those of the log-variance."""
    expansion: Any
    deconvolution: Any
    """It has one output channel, so its nine rows share the bias below."""
    output_bias: Any


@dataclass(frozen=True)
class Layout:
    pixels: Array
    """From `image_patches` or `vector_patches`."""
    filters: int
    latent_size: int

    @property
    def hidden_size(self) -> int:
        return self.filters * self.pixels.shape[1]

    @property
    def shapes(self) -> Layers:
        return Layers(
            convolution=(self.filters, PATCH + 1),
            heads=(2 * self.latent_size, self.hidden_size + 1),
            expansion=(self.hidden_size, self.latent_size + 1),
            deconvolution=(PATCH, self.filters),
            output_bias=(1,),
        )

    def draw_weights(self, rng: Generator) -> Array:
        """torch's default: uniform within 1/√(fan-in), which for a transposed convolution counts outputs."""
        fan_in = Layers(PATCH, self.hidden_size, self.latent_size, PATCH, PATCH)
        bounds = np.repeat(np.power(fan_in, -0.5), [prod(shape) for shape in self.shapes])
        return rng.uniform(-bounds, bounds).astype(np.float32)

    def split(self, flat: Any) -> Layers:
        """Views of a flat array or tensor."""
        views, start = [], 0
        for shape in self.shapes:
            views.append(flat[start : start + prod(shape)].reshape(shape))
            start += prod(shape)
        return Layers(*views)

    def cut(self, images: Array) -> Array:
        """(runs, features) to (runs, 9, patches), with zeros for padding."""
        padded = np.zeros((len(images), images.shape[1] + 1))
        padded[:, :PADDING] = images
        return padded.take(self.pixels, axis=1)
