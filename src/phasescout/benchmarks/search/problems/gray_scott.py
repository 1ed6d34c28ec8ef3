"""Gray–Scott: uniform or patterned, moving or still, and the shape of a still pattern."""

import numpy as np
from scipy import ndimage

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.problem import Parameters, Problem
from phasescout.systems import gray_scott

BLUR = 2.0
"""In cells: about half the width of a stripe."""
ROUND = 0.45
"""Labyrinths lie near 0.15, and lattices of spots near 0.65."""


def shape(v: Array) -> str:
    """Spots and holes curve alike in both directions, and stripes in one."""
    orders = ((2, 0), (0, 2), (1, 1))
    xx, yy, xy = (ndimage.gaussian_filter(v.astype(float), BLUR, order, mode="wrap") for order in orders)
    mean, product = (xx + yy) / 2, xx * yy - xy**2  # of the Hessian's eigenvalues
    # product / mean² is 1 on a round cap and 0 on a ridge. The most curved places weigh most.
    if (product * np.abs(mean)).sum() < ROUND * (np.abs(mean) ** 3).sum():
        return "stripes"
    return "spots" if (mean**3).sum() < 0 else "holes"


def label(parameters: Parameters, observation: Array) -> str:
    v = observation[-1]
    if np.ptp(v) < 0.01:
        return "empty" if v.mean() < 0.01 else "filled"
    if np.corrcoef(v.ravel(), observation[-4].ravel())[0, 1] < 0.7:
        return "turbulence"
    return shape(v)


PROBLEM = Problem(
    ranges=gray_scott.RANGES,
    observes="field",
    simulate=lambda parameters, rng: gray_scott.simulate(parameters["F"], parameters["k"], rng),
    phases=("empty", "filled", "spots", "stripes", "holes", "turbulence"),
    label=label,
    cells={"F": 60, "k": 72},
    slow=True,
)
