"""Shallow water set going over a ridge, as in Houghton and Kasahara's flow over a mountain.

Gravity and the undisturbed depth are 1, so the stream's speed is its Froude number. A high ridge chokes the
flow: a bore runs upstream, and a hydraulic jump stands on the lee slope or is swept away.
"""

import numpy as np
from scipy.optimize import brentq

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.system import System

CELLS, LENGTH, HALF_WIDTH = 256, 12.0, 2.0
STEP, STEPS_PER_FRAME, FRAMES = 0.0125, 50, 64
ROUNDING = 0.015
"""In the Froude number: what the grid's friction and the run's length blur."""


def simulate(froude: float, height: float) -> Array:
    """(64, 256): the height of the surface."""
    places = (np.arange(CELLS) + 0.5) * LENGTH / CELLS - LENGTH / 2
    bed = height * np.maximum(1 - (places / HALF_WIDTH) ** 2, 0)
    return _flow(1 - bed, froude * (1 - bed), bed) + bed


@kernel(fastmath=True, error_model="numpy")
def _flow(depth: Array, discharge: Array, bed: Array) -> Array:
    """Each face's imbalance of flux and slope is shared between its two cells along its two waves.

    So a steady flow is right to second order. Waves leave freely at the ends.
    """
    movie, reach = np.empty((FRAMES, CELLS)), STEP * CELLS / LENGTH
    left, right = np.zeros((2, CELLS + 1)), np.zeros((2, CELLS + 1))
    speed, wave = np.empty(CELLS), np.empty(CELLS)
    for frame in range(FRAMES):
        for _ in range(STEPS_PER_FRAME):
            for i in range(CELLS):
                speed[i], wave[i] = discharge[i] / depth[i], np.sqrt(depth[i])
            for i in range(CELLS - 1):
                mean, mass = (depth[i] + depth[i + 1]) / 2, discharge[i + 1] - discharge[i]
                push = discharge[i + 1] * speed[i + 1] - discharge[i] * speed[i]
                push += mean * (depth[i + 1] + bed[i + 1] - depth[i] - bed[i])
                drift, celerity = (speed[i] + speed[i + 1]) / 2, np.sqrt(mean)
                slow, fast = drift - celerity, drift + celerity
                upstream = (fast * mass - push) / (2 * celerity) if slow < 0 else 0.0
                # Where the flow turns supercritical, a little diffusion forbids a standing drop.
                before, after = speed[i] - wave[i], speed[i + 1] - wave[i + 1]
                fan = max(min(-before, after), 0.0) * (depth[i] - depth[i + 1]) / 2
                left[0, i + 1], left[1, i + 1] = upstream + fan, upstream * slow
                right[0, i + 1], right[1, i + 1] = mass - upstream - fan, push - upstream * slow
            for i in range(CELLS):
                depth[i] -= reach * (right[0, i] + left[0, i + 1])
                discharge[i] -= reach * (right[1, i] + left[1, i + 1])
        for i in range(CELLS):
            movie[frame, i] = depth[i]
    return movie


def _clearance(depth: float, discharge: float) -> float:
    """The highest ridge that a stream can pass unchoked."""
    return depth + (discharge / depth) ** 2 / 2 - 1.5 * discharge ** (2 / 3)


def _conjugate(depth: float, discharge: float) -> float:
    """The depth behind a standing jump."""
    return depth * (np.sqrt(1 + 8 * discharge**2 / depth**3) - 1) / 2


def _regime(froude: float, height: float) -> str | None:
    if height < _clearance(1, froude):
        if froude < 1:
            return "subcritical"
        return "supercritical" if height < _clearance(_conjugate(1, froude), froude) else None

    def behind_bore(depth: float) -> float:
        return depth * max(froude - (depth - 1) * np.sqrt((1 + depth) / (2 * depth)), 0)

    pool = brentq(
        lambda depth: _clearance(depth, behind_bore(depth)) - height, max(_conjugate(1, froude), 1), 5
    )
    discharge = behind_bore(pool)
    foot = brentq(lambda depth: _clearance(depth, discharge) - height, 1e-4, discharge ** (2 / 3))
    tail = _conjugate(foot, discharge)
    return "standing jump" if discharge / tail - 2 * np.sqrt(tail) > froude - 2 else "jump swept away"


def truth(froude: float, height: float) -> str | None:
    return agreed(_regime(froude + shift, height) for shift in (-ROUNDING, ROUNDING))


SYSTEM = System(
    {"froude": (0.1, 1.9), "height": (0.03, 0.5)},
    "field",
    simulate,
    truth,
    "Exact hydraulics: critical flow at the crest, and the conditions across bores",
    noisy=False,
)
