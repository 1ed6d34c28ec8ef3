"""Where exactly a kink lies. A polynomial cannot follow a crease that winds, but a Gaussian process can.

The feature is m + |g|, for smooth m and g. Given each run's side, the sign of g, that is linear.
Each run then takes the side that the others predict for it, until none changes.
"""

from itertools import product

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from phasescout.base.arrays import Array
from phasescout.phases.layout import Layout, squared_distances

LENGTHS = (0.25, 0.5)
"""Of a knob's range. The likelier is taken."""
NOISES = (0.003, 0.015, 0.06)
"""Of the size of g, which is taken to be three standard deviations of the feature."""
MIDDLES = (0.05, 1.0)
"""The size of m over that of g. Where a gap closes, m is 0."""
ROUNDS = 8
"""The crease moves by about one run a round. Its scales are chosen again halfway."""
MOST_RUNS = 350
"""Those nearest to the crease. The cost is their cube."""


def _factored(likeness: Array, signs: Array, middle: float, noise: float) -> tuple[Array, bool]:
    return cho_factor(
        likeness * (middle**2 + np.outer(signs, signs)) + middle**2 + noise**2 * np.eye(len(signs))
    )


def along_the_crease(side: Array, values: Array, layout: Layout) -> Array:
    """The sides of a valley in `values`, from a first guess."""
    near = np.argsort(layout.across(side), kind="stable")[:MOST_RUNS]
    values, signs = (values[near] - values.min()) / (3 * values.std()), np.where(side[near], 1.0, -1.0)
    squares = squared_distances(layout.places[near], layout.places[near])
    kernels = [np.exp(-0.5 * squares / length**2) for length in LENGTHS]

    def cost(scales: tuple[Array, float, float]) -> float:
        factor = _factored(scales[0], signs, *scales[1:])
        return (
            len(values) * np.log(values @ cho_solve(factor, values)) + 2 * np.log(factor[0].diagonal()).sum()
        )

    for turn in range(ROUNDS):
        if turn % (ROUNDS // 2) == 0:
            likeness, middle, noise = min(product(kernels, MIDDLES, NOISES), key=cost)
        precision = cho_solve(_factored(likeness, signs, middle, noise), np.eye(len(signs)))
        weights, folded = precision @ values, likeness * signs
        others = folded @ weights - (folded * precision).sum(axis=1) * weights / precision.diagonal()
        if (np.sign(others) == signs).all():
            break
        signs = np.sign(others)
    side = side.copy()
    side[near] = signs > 0
    return side
