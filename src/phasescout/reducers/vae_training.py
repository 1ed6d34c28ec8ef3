"""Training the VAE in torch.

The network is so small that autograd's bookkeeping costs more than the arithmetic. So the backward pass is
written out, into tensors that are allocated once. Runs lie along the last axis, where they fill the
processor's vector lanes, and a row of ones under each layer's input takes care of its bias.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from phasescout.arrays import Array
from phasescout.reducers.vae_layout import PADDING, PATCH, Layout


def tensor(values: Array) -> Tensor:
    """A copy in torch's own aligned memory, since the rounding of a matrix product depends on alignment."""
    return torch.tensor(np.ascontiguousarray(values, np.float32), device="cpu")


class Adam:
    """`torch.optim.Adam` on one vector. Building torch's own imports its compiler, which takes seconds."""

    DECAYS = (0.9, 0.999)
    EPSILON = 1e-8

    def __init__(self, weights: Array, moments: Array, steps: int, rate: float, weight_decay: float) -> None:
        self.weights, self.moments, self.steps = tensor(weights), tensor(moments), steps
        self.mean, self.mean_square = self.moments
        self.rate, self.weight_decay = rate, weight_decay

    def step(self, gradient: Tensor) -> None:
        self.steps += 1
        first, second = self.DECAYS
        gradient = gradient.add(self.weights, alpha=self.weight_decay)
        self.mean.lerp_(gradient, 1 - first)
        self.mean_square.lerp_(gradient.square_(), 1 - second)
        scale = self.mean_square.div(1 - second**self.steps).sqrt_().add_(self.EPSILON)
        self.weights.addcdiv_(self.mean, scale, value=-self.rate / (1 - first**self.steps))


class Batch:
    """The gradient of the loss on one batch: binary cross-entropy plus KL divergence, per run."""

    def __init__(self, layout: Layout, patches: Array, weights: Tensor) -> None:
        self.runs, self.filters = len(patches), layout.filters
        self.gradient = torch.zeros_like(weights)
        self.layers, self.slopes = layout.split(weights), layout.split(self.gradient)
        pixels = patches.transpose(1, 2, 0).reshape(PATCH, -1)
        self.pixels = tensor(np.vstack([pixels, np.ones(pixels.shape[1])]))
        self.inside = tensor(np.repeat(layout.pixels != PADDING, self.runs, axis=1))
        self.hidden = weights.new_ones(layout.hidden_size + 1, self.runs)
        self.latent = weights.new_ones(layout.latent_size + 1, self.runs)

    def differentiate(self, noise: Tensor) -> Tensor:
        layers, slopes = self.layers, self.slopes
        filtered = self.hidden[:-1].view(self.filters, -1)
        torch.mm(layers.convolution, self.pixels, out=filtered).relu_()
        mean, log_variance = (layers.heads @ self.hidden).chunk(2)
        deviation = log_variance.mul(0.5).exp_()
        scatter = noise * deviation
        torch.add(mean, scatter, out=self.latent[:-1])
        expanded = (layers.expansion @ self.latent).relu_().view(self.filters, -1)
        output = torch.addmm(layers.output_bias, layers.deconvolution, expanded).sigmoid_()

        d_output = output.mul_(self.inside).sub_(self.pixels[:-1])
        slopes.output_bias.copy_(d_output.sum())
        torch.mm(d_output, expanded.T, out=slopes.deconvolution)
        d_expanded = (layers.deconvolution.T @ d_output).mul_(expanded.sign()).view(-1, self.runs)
        torch.mm(d_expanded, self.latent.T, out=slopes.expansion)
        d_latent = layers.expansion[:, :-1].T @ d_expanded
        d_heads = torch.cat([d_latent + mean, 0.5 * (d_latent * scatter + deviation * deviation - 1)])
        torch.mm(d_heads, self.hidden.T, out=slopes.heads)
        d_filtered = (layers.heads[:, :-1].T @ d_heads).view(self.filters, -1).mul_(filtered.sign())
        torch.mm(d_filtered, self.pixels.T, out=slopes.convolution)
        return self.gradient.div_(self.runs)


@contextmanager
def one_thread() -> Iterator[None]:
    """So that any number of cores gives the same bytes. At this size a second thread gains nothing."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def train(layout: Layout, patches: Array, adam: Adam, epochs: int, rng: Generator) -> None:
    with one_thread(), torch.inference_mode():
        batch = Batch(layout, patches, adam.weights)
        for _ in range(epochs):
            noise = rng.standard_normal((layout.latent_size, len(patches)), np.float32)
            adam.step(batch.differentiate(torch.from_numpy(noise)))
