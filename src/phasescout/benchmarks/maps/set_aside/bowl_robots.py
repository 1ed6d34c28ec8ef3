"""Self-propelled robots in a parabolic bowl, each turning towards its velocity, after Dauchot and Démery.

r' = speed × n − stiffness × r for the place, and θ' = alignment × (n × r') for the heading n.
A robot stalls facing uphill, or orbits in either sense. The robots do not meet.
"""

import numpy as np
from numba import njit
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._flows import by_growth, runge_kutta
from phasescout.benchmarks.maps.system import System

ROBOTS, STEP, STEPS_PER_FRAME, SETTLE, FRAMES = 16, 0.1, 5, 120, 160


def simulate(speed: float, stiffness: float, alignment: float, rng: Generator) -> Array:
    """(160, 16, 3): x, y and heading, from a random start."""
    start = rng.uniform(-1, 1, (ROBOTS, 3)) * [0.5, 0.5, np.pi]
    movie = _integrate(start.ravel(), (float(speed), float(stiffness), float(alignment)))
    return movie[SETTLE:].reshape(FRAMES, ROBOTS, 3)


@njit(inline="always")
def _velocity(state: Array, knobs: tuple, out: Array) -> None:
    speed, stiffness, alignment = knobs
    for i in range(0, len(state), 3):
        cosine, sine = np.cos(state[i + 2]), np.sin(state[i + 2])
        out[i] = speed * cosine - stiffness * state[i]
        out[i + 1] = speed * sine - stiffness * state[i + 1]
        out[i + 2] = alignment * (cosine * out[i + 1] - sine * out[i])


@kernel()
def _integrate(start: Array, knobs: tuple) -> Array:
    return runge_kutta(_velocity, start, knobs, STEP, STEPS_PER_FRAME, SETTLE + FRAMES)


def truth(speed: float, stiffness: float, alignment: float) -> str | None:
    return by_growth(alignment * speed - stiffness, SETTLE * STEPS_PER_FRAME * STEP, "stalled", "orbiting")


SYSTEM = System(
    {"speed": (0.5, 1.5), "stiffness": (0.4, 2.0), "alignment": (0.3, 2.2)},
    "particles",
    simulate,
    truth,
    "Linear stability of the stalled robot",
    noisy=False,
)
