"""Fields on a line or a plane. An image is one moment of a larger plane."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.generator.hidden import State
from phasescout.benchmarks.maps.generator.renderings.shapes import (
    TURN,
    Render,
    Rendering,
    leaning,
    sharpened,
    shown,
    texture,
)

LINE, PLANE, IMAGE = (48, 1, 96), (8, 32, 32), (1, 64, 64)
"""(time, y, x). Axes of one cell are dropped."""
Shape = tuple[int, int, int]


def _axes(shape: Shape) -> tuple[Array, ...]:
    return np.ix_(*(np.arange(size) - (size - 1) / 2 for size in shape))


def stripes(shape: Shape, rng: Generator) -> Render:
    """A travelling wave. The window is not periodic, so the wavelength need not divide it."""
    times, y, x = _axes(shape)
    wavelength, heading = rng.uniform(8, 12), rng.uniform(0, TURN) * (shape[1] > 1)
    along, speed = x * np.cos(heading) + y * np.sin(heading), rng.choice([0, rng.uniform(0.4, 1)])

    def render(state: State, rng: Generator) -> Array:
        angle = TURN * ((along - speed * times) / (wavelength * np.exp(0.25 * state.dials[0])) + rng.random())
        return shown(sharpened(leaning(angle, state.dials[1]), state.dials[2]), state).squeeze()

    return render


def hexagons(shape: Shape, rng: Generator) -> Render:
    """Still spots on a lattice that is stretched along one axis."""
    _, y, x = _axes(shape)
    wavelength, headings = rng.uniform(7, 10), rng.uniform(0, TURN) + TURN * np.arange(3) / 3

    def render(state: State, rng: Generator) -> Array:
        wavenumber = TURN / (wavelength * np.exp(0.25 * state.dials[0]))
        stretch = np.exp(0.15 * (1 + np.tanh(state.dials[1])))
        across, up = x / stretch + 100 * rng.random(), y * stretch + 100 * rng.random()
        wave = sum(np.cos(wavenumber * (across * np.cos(each) + up * np.sin(each))) for each in headings)
        spots = sharpened((np.asarray(wave) - 0.75) / 2.25, state.dials[2])
        return shown(np.broadcast_to(spots, shape), state).squeeze()

    return render


def blobs(shape: Shape, rng: Generator) -> Render:
    """As many blobs as the count, evenly round a ring that turns, or round the line."""
    times, y, x = _axes(shape)
    side, speed = shape[2], rng.choice([0, rng.uniform(0.02, 0.06)])

    def render(state: State, rng: Generator) -> Array:
        width = side * (0.05 + 0.012 * np.tanh(state.dials[0]))
        radius = side * (0.28 + 0.04 * np.tanh(state.dials[1]))
        start, total = TURN * rng.random() + speed * times, np.zeros(shape)
        for angle in start + TURN * np.arange(state.count).reshape(-1, 1, 1, 1) / state.count:
            if shape[1] == 1:
                total += np.exp((np.cos(TURN * x / side - angle) - 1) * (side / (4 * width)) ** 2)
            else:
                across, up = x - radius * np.cos(angle), y - radius * np.sin(angle)
                total += np.exp(-(across**2) / (2 * width**2)) * np.exp(-(up**2) / (2 * width**2))
        return shown(2 * total, state).squeeze()

    return render


def mottle(shape: Shape, rng: Generator) -> Render:
    """Filtered noise, whose wavelength and correlation length change."""
    wavelength = rng.uniform(8, 12)

    def render(state: State, rng: Generator) -> Array:
        sizes = tuple(size for size in shape if size > 1)
        wave = texture(rng, sizes, wavelength * np.exp(0.3 * state.dials[0]), 0.7 * np.exp(state.dials[1]))
        return shown(sharpened(wave, state.dials[2]), state)

    return render


def on(shapes: tuple[Shape, ...], *patterns: Callable[[Shape, Generator], Render]) -> list[Rendering]:
    return [partial(pattern, shape) for pattern in patterns for shape in shapes]
