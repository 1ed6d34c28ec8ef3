"""Self-propelled rods that turn and reverse at random, and align with the rods in their cell of a torus.

A pair at the angle Δ has the energy −(polar cos Δ + nematic cos 2Δ) / n, with n rods to a cell on average.
Rods change cells faster than order relaxes, so the mean-field diagram holds.
"""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.system import System

RODS, CELLS, SPEED = 256, 3, 0.2
"""The torus is `CELLS` wide, and a rod moves by `SPEED` in a step."""
SETTLE, FRAMES, STEPS_PER_FRAME = 30, 128, 4
REVERSALS, WIDEST_TURN = 0.2, 1.0
ROUNDING = 1.5 / np.sqrt(RODS)
"""The share of the noise over which so few rods round a transition."""
ANGLES = np.linspace(0, 2 * np.pi, 64, endpoint=False)
HARMONICS = np.cos(np.outer([1, 2], ANGLES))


def simulate(noise: float, polar: float, nematic: float, rng: Generator) -> Array:
    """(128, 256, 3): x, y and heading."""
    rods = rng.random((RODS, 3)) * [CELLS, CELLS, 2 * np.pi]
    scale = CELLS**2 / (RODS * noise)
    return _swim(rods, polar * scale, nematic * scale, rng)


@kernel()
def _swim(rods: Array, polar: float, nematic: float, rng: Generator) -> Array:
    frames = np.empty((FRAMES, RODS, 3), np.float32)
    headings = np.exp(1j * rods[:, 2])
    for step in range(-SETTLE * STEPS_PER_FRAME, FRAMES * STEPS_PER_FRAME):
        sums = np.zeros((CELLS + 1, CELLS + 1, 2), np.complex128)
        for rod, heading in enumerate(headings):
            for axis, move in enumerate((SPEED * heading.real, SPEED * heading.imag)):
                place = rods[rod, axis] + move
                rods[rod, axis] = place - CELLS * np.floor(place / CELLS)
            x, y = int(rods[rod, 0]), int(rods[rod, 1])
            sums[x, y, 0] += heading
            sums[x, y, 1] += heading * heading
        for rod, old in enumerate(headings):
            x, y = int(rods[rod, 0]), int(rods[rod, 1])
            draw = (rng.random() - REVERSALS) / (1 - REVERSALS)
            turn = np.pi if draw < 0 else WIDEST_TURN * (2 * draw - 1)
            new = old * complex(np.cos(turn), np.sin(turn))
            first, second = new - old, new * new - old * old
            gain = polar * (first.conjugate() * (sums[x, y, 0] - old)).real
            gain += nematic * (second.conjugate() * (sums[x, y, 1] - old * old)).real
            if gain > -rng.standard_exponential():  # Metropolis's rule
                headings[rod] = new
                rods[rod, 2] += turn
                sums[x, y, 0] += first
                sums[x, y, 1] += second
        if step >= 0 and step % STEPS_PER_FRAME == 0:
            frames[step // STEPS_PER_FRAME] = rods
    frames[:, :, 2] %= np.float32(2 * np.pi)
    return frames


def _mean_field(polar: float, nematic: float) -> str:
    """Iterate the self-consistent polar and nematic order, from a flock."""
    order = np.ones(2)
    for _ in range(300):
        weights = np.exp((order * (polar, nematic)) @ HARMONICS)
        order = HARMONICS @ weights / weights.sum()
    # What is left of an order that dies out is far below the 0.2 that it reaches 2 % past its threshold.
    return "polar" if order[0] > 0.05 else "nematic" if order[1] > 0.05 else "isotropic"


def truth(noise: float, polar: float, nematic: float) -> str | None:
    noises = noise * (1 + ROUNDING * np.array([-1, 1]))
    return agreed(_mean_field(polar / each, nematic / each) for each in noises)


SYSTEM = System(
    {"noise": (0.3, 0.9), "polar": (0.0, 1.5), "nematic": (0.0, 2.5)},
    "particles",
    simulate,
    truth,
    "The self-consistent mean field",
    noisy=True,
)
