"""The hidden variables of a generated system, as functions of its knobs."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.generator import surfaces
from phasescout.benchmarks.maps.generator.diagram import Diagram, plant
from phasescout.benchmarks.maps.generator.surfaces import Function

DIALS = 5
SHAPES = ("ramp", "sigmoid", "sigmoid", "bump", "decay", "wave")
FADING = ("sigmoid", "bump", "decay")
EXPONENTS = (0.3, 1.5)
LEAST_JUMP = 6
LEAST_RISE = 9
"""A jump's size, and a kink's whole rise, in standard deviations of the noise."""
JUNCTION = 0.05
"""A kink that ends on another border dies out over this distance, or it would make that border a jump."""


@dataclass(frozen=True)
class State:
    """What a rendering shows."""

    dials: Array
    """Five numbers of order 1, such as the logarithms of a period and of an amplitude."""
    strength: float
    """Of the pattern, from none at 0 to about 1."""
    count: int


@dataclass(frozen=True)
class Hidden:
    diagram: Diagram
    phases: tuple[int, ...]
    state: Callable[[Array], State]


def background(rng: Generator, grid: Array) -> Function:
    first, second = (surfaces.profile(rng, grid, shapes) for shapes in (SHAPES, ("ramp", "wave")))
    size = rng.uniform(0.4, 1) * rng.choice([-1, 1])
    tilt = rng.uniform(-0.3, 0.3) * rng.integers(2)
    return lambda points: size * (first(points) - 0.5) + tilt * (second(points) - 0.5)


def constant(value: float) -> Function:
    return lambda points: np.full(points.shape[:-1], value)


def jump(rng: Generator, diagram: Diagram, border: int, noise: float) -> Function:
    size = rng.uniform(max(0.15, LEAST_JUMP * noise), 0.8)
    return lambda points: size * diagram.beyond(points)[border]


def kink(rng: Generator, diagram: Diagram, border: int, noise: float, grid: Array, held: bool) -> Function:
    """Zero up to the border, then a power of the depth that levels off. If not `held`, the power is 1."""
    depth = diagram.borders[border].depth
    deepest = depth(grid)[diagram.beyond(grid)[border]].max()
    reach = min(rng.uniform(0.2, 0.5), 0.7 * deepest)
    size = rng.uniform(max(0.4, LEAST_RISE * noise), 1)
    exponent = surfaces.log_uniform(rng, *EXPONENTS) if held else 1

    def order(points: Array) -> Array:
        value = size * np.tanh(np.maximum(depth(points), 0) / reach) ** exponent
        outer = diagram.borders[border].within
        while outer is not None:
            value = value * np.tanh(np.maximum(diagram.borders[outer].depth(points), 0) / JUNCTION)
            outer = diagram.borders[outer].within
        return value

    return order


def hide(rng: Generator, kind: str, knobs: int, noise: float) -> Hidden:
    grid = surfaces.even_grid(knobs)
    # At an onset the pattern itself appears, so other borders must lie where there is a pattern to change.
    onset = kind in ("jump", "kink") and rng.random() < 0.5
    diagram = Diagram() if kind == "smooth" else plant(rng, grid, nested=onset)

    moving = rng.permutation(DIALS) < rng.integers(2, DIALS + 1)
    terms = [[background(rng, grid)] if moves else [] for moves in moving]
    strength = constant(1.0)
    if kind == "smooth" and rng.random() < 0.5:
        strength = surfaces.profile(rng, grid, FADING)
    for border in range(len(diagram.borders) if kind != "count" else 0):
        starts = onset and border == 0
        held = starts or rng.random() < 0.6
        if kind == "jump":
            order = jump(rng, diagram, border, noise)
        else:
            order = kink(rng, diagram, border, noise, grid, held)
        if starts:
            strength = order
        else:
            terms[border] = [order] if held else [order, background(rng, grid)]

    mixture = surfaces.rotation(rng, DIALS) if rng.random() < 0.5 else rng.permutation(np.eye(DIALS))
    mixture = mixture * rng.choice([-1, 1], DIALS)
    phases = np.unique(diagram.phase(grid))
    usual = int(rng.choice([1, 1, 2, 3]))

    def state(point: Array) -> State:
        variables = np.array([sum(term(point) for term in each) for each in terms], float)
        count = 1 + np.count_nonzero(phases[:-1] < diagram.phase(point)) if kind == "count" else usual
        return State(mixture @ variables, float(strength(point)), int(count))

    return Hidden(diagram, tuple(phases.tolist()), state)
