"""A simply supported plate on an elastic foundation, squeezed along its length. It buckles in half-waves.

It is 1 wide. The load is in units of π² times its bending stiffness, and the foundation in π⁴ times it.
"""

import numpy as np
from scipy.linalg import eigh

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.system import System

ALONG, ACROSS = 63, 31
ROUNDING = 0.003
"""The error of the finite differences, as a share of the length and of the load."""


def simulate(length: float, load: float, foundation: float) -> Array:
    """(31, 63): the deflection, which grows until stretching has relieved the excess load."""
    spacing = np.pi * length / (ALONG + 1)
    curvature = (2 * np.eye(ALONG) - np.eye(ALONG, k=1) - np.eye(ALONG, k=-1)) / spacing**2
    bending = curvature + np.eye(ALONG)
    loads, shapes = eigh(bending @ bending + foundation * np.eye(ALONG), curvature, subset_by_index=(0, 0))
    profile = np.sqrt(max(load - loads[0], 0) * (ALONG + 1)) * shapes[:, 0] * np.sign(shapes[0, 0])
    return np.outer(np.sin(np.pi * np.arange(1, ACROSS + 1) / (ACROSS + 1)), profile)


def _state(length: float, load: float, foundation: float) -> str:
    waves = np.arange(1, 9) / length
    loads = (waves + 1 / waves) ** 2 + foundation / waves**2
    return "flat" if load < loads.min() else f"{1 + loads.argmin()} half-waves"


def truth(length: float, load: float, foundation: float) -> str | None:
    return agreed(_state(length * scale, load * scale, foundation) for scale in (1 - ROUNDING, 1 + ROUNDING))


SYSTEM = System(
    {"length": (0.6, 3.0), "load": (2.0, 12.0), "foundation": (0.0, 3.0)},
    "image",
    simulate,
    truth,
    "Exact: the critical load of each number of half-waves",
    noisy=False,
)
