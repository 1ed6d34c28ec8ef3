"""Populations of Kuramoto oscillators, integrated by Taylor series against their mean fields."""

import numpy as np
from numba import njit

from phasescout.arrays import Array
from phasescout.compiled import kernel

ORDER = 12
TOLERANCE = 1e-6


def integrate(phases: Array, frequencies: Array, coupling: Array, phase_offset: float, times: Array) -> Array:
    """The phases at `times`, (times, oscillators), not wrapped. coupling[a, b] is the pull of b on a."""
    shape = (len(coupling), -1)
    pull = coupling * np.exp(-1j * phase_offset) * len(coupling) / len(phases)
    trajectory = advance(
        np.array(phases, float).reshape(shape),
        np.array(frequencies, float).reshape(shape),
        pull,
        np.array(times, float),
    )
    return trajectory.reshape(len(times), len(phases))


@njit(fastmath=True)
def expand(series: Array, unit: Array, field: Array, frequencies: Array, pull: Array) -> None:
    populations, size = frequencies.shape
    for a in range(populations):
        for i in range(size):
            unit[a, i, 0] = complex(np.cos(series[a, i, 0]), np.sin(series[a, i, 0]))
    for k in range(ORDER):
        field[:, k] = 0
        for b in range(populations):
            total = 0j
            for i in range(size):
                total += unit[b, i, k]
            for a in range(populations):
                field[a, k] += pull[a, b] * total
        for a in range(populations):
            for i in range(size):
                speed = frequencies[a, i] if k == 0 else 0.0
                for j in range(k + 1):
                    speed += (field[a, k - j] * unit[a, i, j].conjugate()).imag
                series[a, i, k + 1] = speed / (k + 1)
                turn = 0j
                for j in range(k + 1):
                    turn += (j + 1) * series[a, i, j + 1] * unit[a, i, k - j]
                unit[a, i, k + 1] = 1j * turn * (1 / (k + 1))


@njit(fastmath=True)
def evaluate(series: Array, step: float, phases: Array) -> None:
    for a in range(series.shape[0]):
        for i in range(series.shape[1]):
            value = 0.0
            for k in range(ORDER, -1, -1):
                value = value * step + series[a, i, k]
            phases[a, i] = value


@kernel(fastmath=True)
def advance(phases: Array, frequencies: Array, pull: Array, times: Array) -> Array:
    populations, size = phases.shape
    series = np.empty((populations, size, ORDER + 1))
    unit = np.empty((populations, size, ORDER + 1), np.complex128)
    field = np.empty((populations, ORDER), np.complex128)
    trajectory = np.empty((len(times), populations, size))
    now, sample = 0.0, 0
    while sample < len(times):
        series[:, :, 0] = phases
        expand(series, unit, field, frequencies, pull)
        step = 5 / (np.abs(pull).sum(axis=1).max() * size + 1e-9)
        for k in (ORDER - 1, ORDER):
            step = min(step, (TOLERANCE / (np.abs(series[:, :, k]).max() + 1e-300)) ** (1 / k))
        while sample < len(times) and times[sample] <= now + step:
            evaluate(series, times[sample] - now, trajectory[sample])
            sample += 1
        evaluate(series, step, phases)
        now += step
    return trajectory
