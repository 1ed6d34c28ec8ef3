"""Random analytic functions on the unit cube: the surfaces whose zeros are borders, and smooth profiles."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array

Function = Callable[[Array], Array]
"""From points (..., knob) to values (...)."""

RIPPLES = 3
MOST_BEND = 0.6
"""A warp stretches no length by more than this share. Below 1 it cannot fold the cube."""
NARROWEST = 0.05
"""The width of the steepest tanh, as a share of a range."""


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def directions(rng: Generator, *shape: int) -> Array:
    """Unit vectors along the last axis."""
    vectors = rng.normal(size=shape)
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def rotation(rng: Generator, size: int) -> Array:
    return np.linalg.qr(rng.normal(size=(size, size)))[0]


def warp(rng: Generator, knobs: int) -> Function:
    """A smooth distortion of the cube, which also moves its centre to about zero."""
    wavenumbers = rng.uniform(3, 8, (RIPPLES, 1))
    waves = wavenumbers * directions(rng, RIPPLES, knobs)
    bends = rng.uniform(0.3, 1) * MOST_BEND * rng.dirichlet(np.ones(RIPPLES))
    shifts = bends[:, None] / wavenumbers * directions(rng, RIPPLES, knobs)
    starts = rng.uniform(0, 2 * np.pi, RIPPLES)
    return lambda points: points - 0.5 + np.sin(points @ waves.T + starts) @ shifts


def slope(rng: Generator, knobs: int) -> Function:
    """Roughly the distance along a random direction."""
    bent, direction = warp(rng, knobs), directions(rng, knobs)
    return lambda points: bent(points) @ direction


def border(rng: Generator, knobs: int, island: bool) -> Function:
    """Near its zeros, roughly the signed distance to them."""
    if not island:
        bent, axes, level = warp(rng, knobs), rotation(rng, knobs), rng.uniform(-0.4, 0.4)
        curvatures, wavenumber = rng.uniform(-1, 1, knobs - 1), rng.uniform(5, 10)
        ripples, start = rng.uniform(0, 0.7, knobs - 1) / wavenumber, rng.uniform(0, 2 * np.pi)

        def depth(points: Array) -> Array:
            turned = bent(points) @ axes
            across = turned[..., 1:]
            height = across**2 @ curvatures + np.sin(wavenumber * across + start) @ ripples
            return turned[..., 0] - level + height

        return depth
    bent, centre = warp(rng, knobs), rng.uniform(-0.2, 0.2, knobs)
    axes = rotation(rng, knobs) * rng.uniform(0.8, 1.25, knobs)
    radius, side = rng.uniform(0.12, 0.25) * np.sqrt(knobs), rng.choice([-1, 1])
    return lambda points: side * (radius**2 - (((bent(points) - centre) @ axes) ** 2).sum(-1)) / (2 * radius)


def profile(rng: Generator, grid: Array, shapes: tuple[str, ...]) -> Function:
    """One of the shapes along a curved direction, with values from about 0 to 1."""
    height = slope(rng, grid.shape[-1])
    heights = height(grid)
    low, span = heights.min(), np.ptp(heights)
    # Widths are along the warped direction, which the warp may have squeezed.
    width = log_uniform(rng, NARROWEST, 0.25) * steepest(heights)
    middle, decades, turns = rng.uniform(0.25, 0.75), rng.uniform(2, 5), rng.uniform(0.5, 1.5)
    curves: dict[str, Function] = {
        "ramp": lambda along: along,
        "sigmoid": lambda along: (1 + np.tanh((along - middle) * span / width)) / 2,
        "bump": lambda along: np.exp(-(((along - middle) * span / width) ** 2) / 4),
        "decay": lambda along: 10 ** (-decades * along),
        "wave": lambda along: (1 + np.sin(2 * np.pi * turns * (along - middle))) / 2,
    }
    curve = curves[shapes[rng.integers(len(shapes))]]
    return lambda points: curve((height(points) - low) / span)


def steepest(values: Array) -> float:
    """The largest gradient of values on an even grid over the cube."""
    squares = sum(np.gradient(values, 1 / (len(values) - 1), axis=axis) ** 2 for axis in range(values.ndim))
    return float(np.sqrt(np.max(squares)))


def even_grid(knobs: int) -> Array:
    """(side, ..., side, knob), of some thousands of points."""
    side = {1: 401, 2: 61, 3: 19, 4: 10}[knobs]
    return np.stack(np.meshgrid(*[np.linspace(0, 1, side)] * knobs, indexing="ij"), axis=-1)
