"""Evidence of chaos: each crest fixes the next by a nonlinear law, and small differences grow.

A noisy limit cycle is nonlinear within a turn, so a forecast of its samples beats a linear one. Its crests,
however, are linear noise. Those of a strange attractor follow a map (Lorenz 1963).
"""

import numpy as np

from phasescout.base.arrays import Array

FEWEST, MOST = 20, 160
"""Crests. Fewer can follow a law by chance; more add only cost."""
FEWEST_DELAYS, MOST_DELAYS = 4, 12
"""Of the linear rule, which then forecasts a noisy period of several crests, or a cycle with harmonics."""
AHEAD = 4
"""In crests. By then a difference should have grown."""
PARTS = 1.5
"""By then, the error of a forecast has grown at least so many times. That of a noisy cycle stays level."""
SPARSE = 0.55
"""Mean distance from the mean, over the standard deviation: 0.8 for Gaussian noise, this for 8 % spikes."""
LEAP = 0.5
"""In standard deviations. If most steps are longer, crests are not resolved, and the samples are a map's."""
FINEST, BY_SAMPLING = 0.01, 0.1
"""A crest's height is known to this share of the standard deviation, and this share of its bend."""


def crests(channel: Array) -> tuple[Array, float]:
    """The heights of the local maxima, from a parabola through each, and the variance of their error."""
    places = np.flatnonzero((channel[1:-1] > channel[:-2]) & (channel[1:-1] >= channel[2:])) + 1
    left, centre, right = (channel[places + side] for side in (-1, 0, 1))
    bends = (centre - left) + (centre - right)
    error = BY_SAMPLING**2 * (bends @ bends) / max(len(bends), 1)
    return centre + (left - right) ** 2 / (8 * bends), float(error)


def law_of(sequence: Array, error: float) -> tuple[float, float]:
    """The error of a linear forecast over that of the nearest analogue, and how the latter grows."""
    sequence = sequence[-MOST:] - sequence[-MOST:].mean()
    if np.abs(sequence).mean() <= SPARSE * sequence.std():
        return 0.0, 0.0  # a few stray crests can be each other's analogues by chance
    delays = min(max(len(sequence) // 8, FEWEST_DELAYS), MOST_DELAYS)
    now = np.arange(delays - 1, len(sequence) - 1)
    past, following = sequence[now[:, None] - np.arange(delays)], sequence[now + 1]
    gram = past.T @ past + FINEST**2 * np.eye(delays)
    linear = np.mean((following - past @ np.linalg.solve(gram, past.T @ following)) ** 2)

    states = past[:, :2] * [1, 0.5]  # the older crest only says which branch of the map the newer is on
    distances = (states**2).sum(axis=1) - 2 * states @ states.T
    np.fill_diagonal(distances, np.inf)
    analogue = np.mean((following - following[distances.argmin(axis=1)]) ** 2) + FINEST**2 + error
    later = following[AHEAD - 1 :]
    parted = np.mean((later - later[distances[: len(later), : len(later)].argmin(axis=1)]) ** 2)
    return float(linear / analogue), float(parted / analogue)


def determinism(signal: Array) -> float:
    """The analogues' advantage in the best row of a (channel, time) signal; at most 1 unless errors grow."""
    found = [0.0]
    for channel in signal:
        standard = channel / channel.std()
        last = standard[-MOST:]
        is_map = 2 * np.count_nonzero(np.abs(np.diff(last)) > LEAP) >= len(last)
        sequence, error = (standard, 0.0) if is_map else crests(standard)
        if len(sequence) >= FEWEST:
            advantage, growth = law_of(sequence, error)
            found.append(advantage if growth > PARTS else min(advantage, 1.0))
    return max(found)
