"""The Ziff–Gulari–Barshad model of CO burning on a catalyst. Too much of either gas poisons the surface."""

import numpy as np
from numba import njit
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.system import System

SIDE, FRAMES, TRIALS_PER_SITE = 48, 32, 16
"""The last is for each frame."""
OXYGEN, EMPTY, MONOXIDE = -1, 0, 1
REACTIVE = (0.388, 0.526)
"""In 8,000 trials a site, a lattice of side 160 is poisoned at 0.383 and 0.529, and not at 0.392 or 0.523."""
ROUNDING = 0.01
"""This close to either threshold, poisoning takes longer than the run."""
NEIGHBOURS = np.stack(
    [
        np.roll(np.arange(SIDE**2).reshape(SIDE, SIDE), step, axis).ravel()
        for axis in (0, 1)
        for step in (-1, 1)
    ],
    1,
)


def simulate(monoxide: float, rng: Generator) -> Array:
    """(32, 48, 48), from bare metal: −1 is O, 0 is empty, 1 is CO. The knob is CO's share of the gas."""
    return _expose(float(monoxide), NEIGHBOURS, rng).reshape(FRAMES, SIDE, SIDE)


@njit
def _react(surface: Array, site: int, neighbours: Array, rng: Generator) -> None:
    """With one of the neighbours of the other species, each as likely as the next."""
    partner, found = site, 0
    for k in range(4):
        if surface[neighbours[site, k]] == -surface[site]:
            found += 1
            if found == 1 or rng.random() * found < 1:
                partner = neighbours[site, k]
    if found:
        surface[site] = surface[partner] = EMPTY


@kernel()
def _expose(monoxide: float, neighbours: Array, rng: Generator) -> Array:
    frames, surface = np.empty((FRAMES, SIDE**2), np.int8), np.zeros(SIDE**2, np.int8)
    for frame in range(FRAMES):
        for _ in range(TRIALS_PER_SITE * SIDE**2 if (surface == EMPTY).any() else 0):
            site = int(rng.random() * SIDE**2)
            if surface[site] != EMPTY:
                continue
            other = neighbours[site, int(4 * rng.random())]
            if rng.random() < monoxide:
                surface[site] = MONOXIDE
                _react(surface, site, neighbours, rng)
            elif surface[other] == EMPTY:
                surface[site] = surface[other] = OXYGEN
                _react(surface, site, neighbours, rng)
                _react(surface, other, neighbours, rng)
        frames[frame] = surface
    return frames


def truth(monoxide: float) -> str | None:
    phases = ("poisoned by oxygen", "reactive", "poisoned by CO")
    return agreed(phases[np.searchsorted(REACTIVE, monoxide + shift)] for shift in (-ROUNDING, ROUNDING))


SYSTEM = System(
    {"monoxide": (0.25, 0.65)},
    "field",
    simulate,
    truth,
    "The thresholds of poisoning on a lattice eleven times as large, in runs fifteen times as long",
    noisy=True,
)
