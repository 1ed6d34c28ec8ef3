"""An observation's values at even steps, which is what features are measured on."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from phasescout.base.arrays import Array
from phasescout.observations.clocks import ticks_of
from phasescout.observations.folding import refolded
from phasescout.observations.interpolation import (
    curved,
    held,
    is_smooth,
    is_stepwise,
    joined,
    prediction_misses,
)
from phasescout.observations.observation import Observation

TURN = 2 * np.pi
FINER = 4
"""New samples to a usual step of a smooth path: a solver takes too few a turn to show the turn's shape."""
FAST_STEPS = 0.1
"""The share of a solver's steps that may be shorter than the new one. It takes them in the spikes."""
MOST_GROWTH, MOST_VALUES = 32, 2**22
"""A path is never made longer than either allows, however much its step varies."""
LONGEST_BRIDGE = 8
"""In steps. A longer gap in an even recording is a pause, and nothing is invented to fill it."""


def evenly_sampled(observation: Observation) -> tuple[Array, float]:
    """The values at even steps, and that step in the user's unit; 1 without times.

    Values that are at even steps already are returned themselves.
    """
    values, _, step = _even(observation)
    return values, step


def on_even_steps(observation: Observation) -> Observation:
    """The same as an observation, for what needs more than values: `as_species`, `unwrapped`, a time axis."""
    if observation.times is None:
        return observation
    values, start, step = _even(observation)
    times = start + step * np.arange(len(values))
    return replace(observation, values=values, times=times, dense_times=None, dense_values=None, form=None)


@lru_cache(maxsize=1)  # a run's features and its preview ask one after the other
def _even(observation: Observation) -> tuple[Array, float, float]:
    """The values, the time of their first row, and the step."""
    values, given = observation.values, observation.times
    if given is None or len(given) < 2 or given[-1] == given[0]:
        return values, 0.0 if given is None or not len(given) else float(given[0]), 1.0
    if observation.dense_times is not None and observation.dense_values is not None:
        values, given = observation.dense_values, observation.dense_times
    start, times = float(given[0]), np.maximum.accumulate(_elapsed(given))
    flat = values.reshape(len(values), -1)
    ticks = ticks_of(given)
    if ticks is not None and not _is_sampled_as_stamped(times, ticks, flat):
        centred = ticks - ticks.mean()
        step = float(centred @ times / (centred @ centred))
        if ticks[-1] == len(ticks) - 1:
            return values, start, float(f"{step:.14g}")
        rows = _unbroken(ticks, flat)
        start, times, flat = start + step * ticks[rows][0], ticks[rows] - ticks[rows][0] + 0.0, flat[rows]
        count = min(int(times[-1]) + 1, _room(flat))
    else:
        step, count = 1.0, len(times)
        if ticks is None and values.ndim == 2 and observation.kind != "field":
            count = _count(times, flat)
    grid, stride = np.linspace(0, times[-1], count, retstep=True)
    periods = _periods(observation, values)
    even = _resampled(times, flat, grid, periods)
    is_path = ticks is None and count > len(times) and flat.dtype.kind == "f" and observation.kind != "phases"
    may_fold = is_path and observation.dense_times is None and np.isinf(periods).all()
    if may_fold and np.diff(times).all():
        even = refolded(times, flat, grid, even).astype(even.dtype, copy=False)
    return even.reshape(count, *values.shape[1:]), start, step * float(stride)


def _elapsed(times: Array) -> Array:
    """Whole numbers are subtracted as such: a float cannot hold nanoseconds since 1970."""
    return (
        (times - times[0]).astype(float)
        if times.dtype.kind in "iu"
        else times.astype(float) - float(times[0])
    )


def _is_sampled_as_stamped(times: Array, ticks: Array, values: Array) -> bool:
    """Jittered stamps may be right, or noise on an even clock. The values are smoother against the truth."""
    if (
        len(times) < 16
        or np.abs(times - ticks * (times[-1] / ticks[-1])).max() < 1e-3 * times[-1] / ticks[-1]
    ):
        return False
    some = values[:, :: -(-values.shape[1] // 16)] * 1.0
    stamped, ticked = (np.median(prediction_misses(clock, some, 2), axis=0) for clock in (times, ticks + 0.0))
    return bool(np.any(stamped < 0.7 * ticked))


def _unbroken(ticks: Array, values: Array) -> slice:
    """The last long stretch between pauses; everything if there is none, or if only changes were recorded."""
    starts = np.concatenate([[0], 1 + np.flatnonzero(np.diff(ticks) > LONGEST_BRIDGE), [len(ticks)]])
    lengths = np.diff(starts)
    if len(lengths) == 1 or lengths.max() < max(len(ticks) // 4, 4) or is_stepwise(values).all():
        return slice(None)
    last = np.flatnonzero(2 * lengths >= lengths.max())[-1]
    return slice(starts[last], starts[last + 1])


def _room(values: Array) -> int:
    return max(len(values), min(MOST_GROWTH * len(values), MOST_VALUES // values.shape[1]))


def _count(times: Array, values: Array) -> int:
    """Noise and jumps keep their mean rate, since finer samples would pass them off as smooth motion."""
    if not np.any(is_smooth(times, values * 1.0) & ~is_stepwise(values)):
        return len(times)
    steps = np.diff(times)
    fast, usual = np.quantile(steps[steps > 0], [FAST_STEPS, 0.5])
    return int(np.clip(times[-1] / min(fast, usual / FINER) + 1, len(times), _room(values)))


def _periods(observation: Observation, values: Array) -> Array:
    """For each column of the flattened values, the length after which it wraps around; else infinity."""
    periods = np.full(values.shape[1:], np.inf)
    if values.dtype.kind != "f" or values.ndim < 2:
        return periods.ravel()
    extents = np.ptp(values, axis=0)
    if observation.kind == "phases":
        periods[extents <= TURN] = TURN
    elif observation.kind == "series":
        sizes = np.abs(np.diff(values, axis=0))
        is_clear = ~np.any((sizes > TURN / 3) & (sizes < 2 * TURN / 3), axis=0)
        periods[(extents <= TURN) & is_clear & (sizes.max(axis=0) > 0.9 * TURN)] = TURN
    elif observation.dimensions:
        periods[extents <= TURN] = TURN
        periods[:, : observation.dimensions] = observation.box or np.inf
    return periods.ravel()


def _resampled(times: Array, values: Array, grid: Array, periods: Array) -> Array:
    stepwise = is_stepwise(values)
    if stepwise.all():
        return held(times, values, grid)
    if values.dtype.kind == "c":
        real, imaginary = (_resampled(times, part, grid, periods) for part in (values.real, values.imag))
        return (real + 1j * imaginary).astype(values.dtype)
    paths, wraps = values.astype(float), np.isfinite(periods) & ~stepwise
    turns = np.rint(np.diff(paths[:, wraps], axis=0) / periods[wraps]).cumsum(axis=0)
    paths[1:, wraps] -= turns * periods[wraps]
    smooth = is_smooth(times, paths) & ~stepwise
    even = np.empty((len(grid), values.shape[1]))
    for between, columns in ((held, stepwise), (curved, smooth), (joined, ~smooth & ~stepwise)):
        if columns.any():
            even[:, columns] = between(times, paths[:, columns], grid)
    lowest = values[:, wraps].min(axis=0)
    even[:, wraps] = (even[:, wraps] - lowest) % periods[wraps] + lowest
    # The type tells features how much of a small wobble is rounding.
    return even.astype(values.dtype if values.dtype.kind == "f" else float, copy=False)
