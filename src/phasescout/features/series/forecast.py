"""Whether a signal's past fixes its future, by the method of analogues (Lorenz 1969).

Noise through a linear filter is forecast best by a linear rule. Only a nonlinear law lets the nearest
earlier state do much better than that. Signals are (channel, time), with a total variance of 1.
"""

from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array

STATES = 96
"""Forecasts are made from this many states, spread over the run."""
COORDINATES = 4
"""A state has at least this many, from delays if the channels are fewer."""
LINEAR_DELAYS = 4


@dataclass(frozen=True)
class Forecasts:
    """Errors, as shares of the variance."""

    next_sample: float
    """Of the analogues: no more than this can be noise."""
    analogue: Array
    linear: Array
    """At half a turn, one turn and two."""
    analogue_far: float
    """At a third of the run. On a cycle or a torus, neighbours are still as near as they were."""


def _shifted(signal: Array, times: Array, shifts: Array) -> Array:
    """(shift, channel, time), for successive `times`."""
    return np.array([signal[:, times[0] + shift : times[-1] + shift + 1] for shift in shifts])


def forecasts(signal: Array, turn: float) -> Forecasts:
    channels, length = signal.shape
    delay = int(np.clip(round(turn / 5), 1, max(length // 32, 1)))
    delays = max(-(-COORDINATES // channels), 2) if turn > 8 else max(2 // channels, 1)
    far = length // 3
    horizons = np.clip(np.round(turn * np.array([0.5, 1, 2])), 1, far).astype(int) if turn > 8 else [1, 2, 3]
    now = np.arange(LINEAR_DELAYS * delay - delay, length - far)
    past = _shifted(signal, now, -delay * np.arange(LINEAR_DELAYS))
    futures = _shifted(signal, now, np.minimum([1, *horizons, far], far))

    states = past[:delays].reshape(-1, len(now))
    asked = np.linspace(0, len(now) - 1, min(STATES, len(now))).astype(int)
    distances = (-2 * states[:, asked]).T @ states
    distances += (states**2).sum(axis=0)
    for row, state in zip(distances, asked.tolist(), strict=True):
        row[max(state - 2 * delay, 0) : state + 2 * delay + 1] = np.inf
    # An analogue is as noisy as the state itself, which doubles the error.
    errors = ((futures[..., asked] - futures[..., distances.argmin(axis=1)]) ** 2).sum(axis=1).mean(
        axis=1
    ) / 2

    known, wanted = past.reshape(-1, len(now)), futures[1:4].reshape(-1, len(now))
    gram = known @ known.T
    gram += 1e-9 * (np.trace(gram) + 1) * np.eye(len(gram))
    misses = (wanted - np.linalg.solve(gram, known @ wanted.T).T @ known).reshape(3, -1)
    linear = (misses**2).sum(axis=1) / len(now)
    return Forecasts(float(errors[0]), errors[1:4], linear, float(errors[4]))
