"""Strip a series down to its lasting motion: no transient, no trend, no channel that is still or dying out.

Arrays here are (channel, time).
"""

from dataclasses import dataclass

import numpy as np

from phasescout.arrays import Array

STILL = 1e-4
"""A channel is still once it moves by less than this share of its range over the whole run."""
BLOCKS = 4


@dataclass(frozen=True)
class Motion:
    signal: Array
    """The settled part of the channels that keep moving, each with mean 0 and variance 1."""
    level: Array
    """Each channel's mean, or its change per sample if it drifts."""
    amplitude: Array
    """Each channel's standard deviation about its trend."""
    drifting: float
    """The share of channels that move on at a steady mean rate."""
    growing: bool
    remaining: float
    """The largest ratio of a channel's settled range to its range over the whole run."""


def unwrap(channel: Array) -> Array:
    """Undo the wrapping of a finely sampled angle in any units; leave anything else as it is."""
    steps = np.diff(channel)
    jumps = np.abs(steps) > 0.6 * np.ptp(channel)
    inner = np.flatnonzero(jumps[1:-1]) + 1
    if not len(inner) or (jumps[1:] & jumps[:-1]).mean() > 0.02:
        return channel
    before, after = steps[inner - 1], steps[inner + 1]
    turns = np.abs(steps[inner] - (before + after) / 2)
    turn = np.median(turns)
    # A reset or a square wave also jumps, but does not carry on as it arrived.
    onward = (before * steps[inner] < 0) & (np.abs(before - after) < 0.5 * np.abs(before + after))
    if onward.mean() < 0.7 or turn < np.ptp(channel) or np.abs(turns - turn).mean() > 0.02 * turn:
        return channel
    return np.unwrap(channel, period=turn)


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


def dying(tail: Array) -> Array:
    """Which channels shrink steadily, towards nothing rather than towards a smaller cycle."""
    sizes = in_blocks(tail).std(axis=2) + 1e-300
    decrements = np.log(sizes[:, :-1] / sizes[:, 1:])
    steady = (decrements.min(axis=1) > 0.04) & (decrements[:, -1] > 0.6 * decrements[:, 0])
    return steady & (decrements.min(axis=1) > 0.4 * decrements.max(axis=1))


def lasting_motion(run: Array, start: int, rounding: float) -> Motion:
    """Analyse `run` from sample `start` on."""
    run = run.copy()
    for index in np.flatnonzero(np.abs(np.diff(run)).max(axis=1) > 0.6 * np.ptp(run, axis=1)):
        run[index] = unwrap(run[index])
    tail, reach = run[:, start:], np.ptp(run, axis=1)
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
    drifting = 0
    for index in np.flatnonzero(trending):
        change, speeding = np.ptp(tail[index]), steps[index, -1] / steps[index, 0]
        wobble = without_relaxation(tail[index])
        if speeding > 0.6 and change > 0.25 * reach[index] and abs(steps[index].sum()) > 8 * wobble.std():
            drifting += 1
            growing[index] |= speeding > 3 and wobble.std() < 1e-2 * change
            straight, level[index] = without_drift(tail[index])
            wobble = straight if straight.std() < 2 * wobble.std() else wobble
            moving[index] = wobble.std() > max(1e-5 * change, 1e-2 * straight.std())
        else:
            level[index] = tail[index, -1] - wobble[-1]
            moving[index] = wobble.std() > 1e-2 * change
        tail[index] = wobble

    fading = dying(tail)
    moving &= ~fading
    amplitude = np.where(moving, tail.std(axis=1), 0.0)
    signal = tail[moving] - tail[moving].mean(axis=1, keepdims=True)
    return Motion(
        signal / amplitude[moving, None],
        level,
        amplitude,
        drifting / len(run),
        bool(growing.any()),
        remaining,
    )
