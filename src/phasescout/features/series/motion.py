"""Strip a series down to its lasting motion: no transient, no trend, no channel that is still or dying out.

Arrays here are (channel, time).
"""

from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array

STILL = 1e-4
"""A channel is still once it moves by less than this share of its range over the whole run."""
BLOCKS = 4


@dataclass(frozen=True)
class Motion:
    signal: Array
    """The settled part of the channels that keep moving, each with mean 0 and variance 1."""
    level: Array
    """Each channel's mean, or its first value if it drifts."""
    rate: Array
    """Each channel's change per sample, if it drifts."""
    amplitude: Array
    """Each channel's standard deviation about its trend."""
    reach: Array
    """Each channel's range over the whole run."""
    growing: bool
    remaining: float
    """The largest ratio of a channel's settled range to its range over the whole run."""


def in_blocks(tail: Array) -> Array:
    """(channel, block, time)."""
    return tail[:, tail.shape[1] % BLOCKS :].reshape(len(tail), BLOCKS, -1)


def without_drift(channel: Array) -> tuple[Array, float]:
    """The wobble about the mean rate, and that rate. Smooth weights keep the wobble from biasing it."""
    weights = np.hanning(len(channel) + 1)[1:-1] ** 2
    rate = float(np.diff(channel) @ weights / weights.sum())
    return channel - rate * np.arange(len(channel)), rate


def without_relaxation(channel: Array) -> Array:
    time = np.linspace(-1, 1, len(channel))
    basis = np.vander(time, 5, increasing=True)
    return channel - basis @ np.linalg.solve(basis.T @ basis, basis.T @ channel)


def dying(tail: Array, before: Array) -> Array:
    """Which channels shrink steadily, towards nothing rather than towards a smaller cycle.

    Noise or chaos can shrink for a while by chance, so the stretch `before` must have been larger still.
    """
    sizes = in_blocks(tail).std(axis=2) + 1e-300
    decrements = np.log(sizes[:, :-1] / sizes[:, 1:])
    steady = (decrements.min(axis=1) > 0.04) & (decrements[:, -1] > 0.6 * decrements[:, 0])
    steady &= before.std(axis=1) > sizes[:, 0] * (sizes[:, 0] / sizes[:, -1]) ** 0.25
    return steady & (decrements.min(axis=1) > 0.4 * decrements.max(axis=1))


def swings(rows: Array) -> Array:
    """How often each row crosses its range, judged on block means; infinite if it outruns those."""
    count = min(64, rows.shape[1] // 2)
    coarse = rows[:, rows.shape[1] % count :].reshape(len(rows), count, -1).mean(axis=2)
    path = np.abs(np.diff(coarse)).sum(axis=1) / (np.ptp(coarse, axis=1) + 1e-300)
    return np.where(coarse.var(axis=1) > 0.7 * rows.var(axis=1), path, np.inf)


def lasting_motion(run: Array, start: int, rounding: float) -> Motion:
    """Analyse `run` from sample `start` on."""
    tail, reach = run[:, start:].copy(), np.ptp(run, axis=1)
    negligible = np.maximum(STILL * reach, rounding * np.abs(tail).max(axis=1))
    late = tail[:, tail.shape[1] // 2 :]
    moving, level = np.ptp(late, axis=1) > negligible, tail.mean(axis=1)
    level[~moving] = late[~moving].mean(axis=1)
    remaining = float((np.ptp(tail, axis=1) / (reach + 1e-300)).max())

    blocks = in_blocks(tail)
    steps, sizes = np.diff(blocks.mean(axis=2)), blocks.std(axis=2)
    one_way = np.abs(np.sign(steps).sum(axis=1)) == BLOCKS - 1
    trending = moving & one_way & (np.abs(steps.sum(axis=1)) > 3 * sizes.mean(axis=1))
    growing = moving & (sizes[:, 1:] > 3 * sizes[:, :-1]).all(axis=1)
    rate = np.zeros(len(run))
    for index in np.flatnonzero(trending):
        change, speeding = np.ptp(tail[index]), steps[index, -1] / steps[index, 0]
        wobble = without_relaxation(tail[index])
        if speeding > 0.6 and change > 0.25 * reach[index] and abs(steps[index].sum()) > 8 * wobble.std():
            level[index] = run[index, 0]
            growing[index] |= speeding > 3 and wobble.std() < 1e-2 * change
            straight, rate[index] = without_drift(tail[index])
            wobble = straight if straight.std() < 2 * wobble.std() else wobble
            moving[index] = wobble.std() > max(1e-5 * change, 1e-2 * straight.std())
        else:
            still_to_go = steps[index, -1] * speeding / (1 - speeding) if speeding < 0.8 else 0.0
            level[index] = blocks[index, -1].mean() + still_to_go
            moving[index] = wobble.std() > 1e-2 * change
        tail[index] = wobble

    # A single slow passage is a transient, and what the trend leaves of it is no oscillation.
    passage = moving & (swings(run) < 2.1)
    if passage.any():
        passage &= (rate == 0) & (swings(run[:, start:]) < 2.1) | (swings(tail) < 5.5)
    level[passage & (rate == 0)] = run[passage & (rate == 0), -1]
    moving &= ~passage & ~dying(tail, run[:, start // 2 : start])
    amplitude = np.where(moving, tail.std(axis=1), 0.0)
    signal = tail[moving] - tail[moving].mean(axis=1, keepdims=True)
    if growing.any():
        # The size that such a run has reached says nothing, and would swamp the other runs' scale.
        return Motion(signal[:0], run[:, 0], 0 * rate, 0 * amplitude, 0 * reach, True, remaining)
    return Motion(signal / amplitude[moving, None], level, rate, amplitude, reach, False, remaining)
