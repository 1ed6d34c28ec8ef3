"""Ten laser-cooled ions in a flat harmonic trap. Their string buckles into a zigzag as the trap widens.

The ions repel as 1 / distance². `axial` and `radial` are the trap's frequencies.
"""

from functools import cache

import numpy as np
from numpy.random import Generator
from scipy.optimize import fsolve

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.system import System

IONS, FRICTION = 10, 0.5
STEP, STEPS_PER_FRAME, SETTLE, FRAMES = 0.03, 15, 100, 200
ROUNDING = 0.02
"""The share of the radial frequency over which thermal motion hides the zigzag."""


def simulate(axial: float, radial: float, temperature: float, rng: Generator) -> Array:
    """(200, 10, 2) places, from an evenly spaced string."""
    places = np.column_stack([np.linspace(-2.8, 2.8, IONS), np.zeros(IONS)])
    return _cool(places, np.array([axial, radial], float) ** 2, float(temperature), rng)[SETTLE:]


@kernel(error_model="numpy")
def _cool(places: Array, stiffness: Array, temperature: float, rng: Generator) -> Array:
    movie, speeds = np.empty((SETTLE + FRAMES, IONS, 2)), np.zeros((IONS, 2))
    kept = np.exp(-FRICTION * STEP)
    kick = np.sqrt(temperature * (1 - kept**2))
    for step in range(len(movie) * STEPS_PER_FRAME):
        for i in range(IONS):
            for j in range(i):
                along, across = places[i, 0] - places[j, 0], places[i, 1] - places[j, 1]
                square = along**2 + across**2
                push = STEP / (square * np.sqrt(square))
                for axis, gap in enumerate((along, across)):
                    speeds[i, axis] += push * gap
                    speeds[j, axis] -= push * gap
        for i in range(IONS):
            for axis in range(2):
                speed = speeds[i, axis] - STEP * stiffness[axis] * places[i, axis]
                speeds[i, axis] = kept * speed + kick * rng.standard_normal()
                places[i, axis] += STEP * (speed + speeds[i, axis]) / 2
                movie[step // STEPS_PER_FRAME, i, axis] = places[i, axis]
    return movie


@cache
def critical_ratio(ions: int) -> float:
    """Of the radial to the axial frequency: there the string's softest sideways mode has no stiffness."""

    def gaps(places: Array) -> Array:
        return np.subtract.outer(places, places) + np.diag(np.full(ions, np.inf))

    def force(places: Array) -> Array:
        return (np.sign(gaps(places)) / gaps(places) ** 2).sum(axis=1) - places

    springs = np.abs(gaps(fsolve(force, np.linspace(-1, 1, ions) * np.sqrt(ions)))) ** -3
    return np.sqrt(np.linalg.eigvalsh(np.diag(springs.sum(axis=1)) - springs)[-1])


def truth(axial: float, radial: float, temperature: float) -> str | None:
    margin = radial / axial / critical_ratio(IONS) - 1
    return agreed("string" if margin > shift else "zigzag" for shift in (-ROUNDING, ROUNDING))


SYSTEM = System(
    {"axial": (0.85, 1.1), "radial": (3.3, 6.0), "temperature": (1e-4, 1e-3, "log")},
    "particles",
    simulate,
    truth,
    "The normal modes of the string at rest",
    noisy=True,
)
