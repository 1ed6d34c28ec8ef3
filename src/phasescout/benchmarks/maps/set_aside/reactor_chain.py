"""A front in a chain of bistable stirred reactors that exchange their contents. Weak exchange pins it.

u_i' = exchange × (u_(i−1) − 2 u_i + u_(i+1)) − u_i + 1 where u_i exceeds the threshold: McKean's kinetics.
"""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.system import System

REACTORS, STEP, STEPS_PER_FRAME, FRAMES = 64, 0.05, 6, 120


def simulate(threshold: float, exchange: float) -> Array:
    """(120, 64) concentrations. The left half starts ignited."""
    neighbours = np.eye(REACTORS, k=1) + np.eye(REACTORS, k=-1)
    update = STEP * exchange * neighbours + np.diag(1 - STEP - STEP * exchange * neighbours.sum(axis=1))
    movie, levels = np.empty((FRAMES, REACTORS)), 1.0 * (np.arange(REACTORS) < REACTORS // 2)
    for frame in movie:
        frame[:] = levels
        for _ in range(STEPS_PER_FRAME):
            levels = update @ levels + STEP * (levels > threshold)
    return movie


def truth(threshold: float, exchange: float) -> str:
    if abs(2 * threshold - 1) * np.sqrt(1 + 4 * exchange) < 1:
        return "pinned"
    return "ignition spreads" if threshold < 0.5 else "extinction spreads"


SYSTEM = System(
    {"threshold": (0.1, 0.9), "exchange": (0.3, 4.0, "log")},
    "field",
    simulate,
    truth,
    "Exact: the thresholds at which a standing front exists",
    noisy=False,
)
