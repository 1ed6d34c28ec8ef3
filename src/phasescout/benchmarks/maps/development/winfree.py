"""Winfree's pulse-coupled oscillators: θ' = ω − coupling sin θ ⟨1 + cos θ⟩, with ω even in 1 ± spread."""

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._flows import runge_kutta
from phasescout.benchmarks.maps.system import System

OSCILLATORS, STEP, STEPS_PER_SAMPLE, SETTLE, SAMPLES = 96, 0.25, 4, 300, 400
PLATEAU = (0.04, 0.12)
"""The share of the oscillators at one frequency: at most by chance, and at least in a common rhythm."""


def simulate(coupling: float, spread: float) -> Array:
    """(400, 96) wrapped phases, after the transient."""
    return _phases(coupling, spread, OSCILLATORS, SETTLE, SAMPLES, STEPS_PER_SAMPLE)


def _phases(coupling: float, spread: float, count: int, settle: int, samples: int, steps: int) -> Array:
    frequencies = 1 + spread * ((2 * np.arange(count) + 1) / count - 1)
    # From one common phase, evenly spaced frequencies would meet again in an echo.
    phases = np.random.default_rng(0).uniform(0, 2 * np.pi, count)
    start = np.append(np.cos(phases), np.sin(phases))
    path = _integrate(start, (float(coupling), frequencies), steps, settle + samples)[settle:]
    return np.arctan2(path[:, count:], path[:, :count])


@njit(inline="always", error_model="numpy", fastmath=True)
def _velocity(state: Array, knobs: tuple, out: Array) -> None:
    """Of the cosines and then the sines, which needs no trigonometry. They are drawn back to the circle."""
    coupling, frequencies = knobs
    count = len(frequencies)
    cosines, sines, across, up = state[:count], state[count:], out[:count], out[count:]
    pulse = coupling * (1 + cosines.sum() / count)
    for i in range(count):
        rate, slack = frequencies[i] - pulse * sines[i], 1 - cosines[i] ** 2 - sines[i] ** 2
        across[i] = slack * cosines[i] - rate * sines[i]
        up[i] = slack * sines[i] + rate * cosines[i]


@kernel(error_model="numpy", fastmath=True)
def _integrate(start: Array, knobs: tuple, steps: int, samples: int) -> Array:
    return runge_kutta(_velocity, start, knobs, STEP, steps, samples)


def truth(coupling: float, spread: float) -> str | None:
    """By the turns that each of twice as many oscillators makes in a longer run."""
    phases = np.unwrap(_phases(coupling, spread, 2 * OSCILLATORS, 300, 600, 6), axis=0)
    turns = (phases[-1] - phases[0]) / (2 * np.pi)
    dead = turns < 0.5
    if dead.all():
        return "death"
    locked = (np.abs(turns[~dead, None] - turns[~dead]) < 0.15).sum(axis=1).max() / len(turns)
    if np.ptp(turns) < 0.5:
        return "locking"
    if locked > PLATEAU[1]:
        return "partial locking and death" if dead.any() else "partial locking"
    if locked > PLATEAU[0]:
        return None
    return "partial death" if dead.any() else "incoherence"


SYSTEM = System(
    {"coupling": (0.3, 1.0), "spread": (0.03, 0.35)},
    "phases",
    simulate,
    truth,
    "The rotation numbers of a larger population in a longer run",
    noisy=False,
)
