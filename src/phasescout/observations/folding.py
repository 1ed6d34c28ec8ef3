"""Filling in a coarsely sampled cycle from its own other turns.

RK45 crosses a relaxation oscillator's spike in two or three steps, which no spline follows: every turn comes
out a few per cent different, like chaos. But each turn is sampled at other places, so all of them, folded
at the period, draw the cycle finely. The fold is used only if it predicts samples that it has not seen far
better than their neighbours in time do, which it cannot for motion that does not repeat.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.observations.interpolation import prediction_misses

FINE_ENOUGH = 0.01
"""If neighbours predict a sample to this share of its channel's spread, a spline errs by a tenth of it."""
WORST_FIT = 0.04
"""Of a channel's spread: the most by which samples may miss the fold."""
BETTER = 3
"""How many times better a fold must predict than the neighbours, or than a fold at a shorter period."""
LEAST_TURNS, MOST_CROSSINGS, MULTIPLES = 3, 24, (1, 2, 3, 4)
UNSTEADY = 0.03
"""Of a period: how much the crossings of the mid-level may scatter for that period to be tried."""
CLOSEST = 0.15
"""Of a step. Folded samples nearer than this would turn the solver's error into steep slopes."""
TREND = 0.3
"""The share of the misses' variance beyond which a steady change is taken to be real."""
MOST_SAMPLES = 2000


@dataclass(frozen=True)
class Fold:
    curve: Callable[[Array], Array]
    miss: float


NO_FOLD = Fold(np.asarray, np.inf)


def refolded(times: Array, values: Array, grid: Array, even: Array) -> Array:
    """`even`, which holds `values` on the grid, made true to the cycle on which the run ends, if any."""
    first = max(int(np.searchsorted(times, times[-1] / 2)) - 2, 0, len(times) - MOST_SAMPLES)
    if len(times) - first < 8 * LEAST_TURNS:
        return even
    late, size = slice(first, None), np.abs(values[first:]).max(axis=0) + np.finfo(float).tiny
    spread = (values[late] / size).std(axis=0)
    scale = np.where(spread > 1e-9, spread * size, np.inf)
    misses, finer = (_rms(prediction_misses(times[late], values[late] / scale, reach)) for reach in (2, 3))
    # Where a higher degree predicts much better, the steps resolve the motion and a spline follows it.
    if not FINE_ENOUGH < misses.max() < np.inf or finer.max() < misses.max() / 2:
        return even
    clearest = int(np.argmin(np.where(np.isfinite(scale), misses, np.inf)))
    shown = grid >= times[first]
    best = Fold(NO_FOLD.curve, BETTER * min(WORST_FIT, misses.max() / BETTER))
    for period, error in _periods(grid[shown], even[shown, clearest]):
        fold = _fold(times[late], values[late], scale, period, error)
        best = fold if BETTER * fold.miss < best.miss else best
        if best.miss < FINE_ENOUGH / BETTER:
            break
    if best.curve is NO_FOLD.curve:
        return even
    # The transient ends with the last earlier sample that the cycle does not explain.
    strays = np.abs((best.curve(times[:first]) - values[:first]) / scale).max(axis=1) > 5 * best.miss
    settled = grid >= times[1 + np.flatnonzero(strays).max(initial=-1)]
    return np.concatenate([even[~settled], best.curve(grid[settled])])


def _rms(misses: Array) -> Array:
    with np.errstate(over="ignore"):
        return np.asarray(np.sqrt(np.mean(misses**2, axis=0)))


def _periods(grid: Array, trace: Array) -> list[tuple[float, float]]:
    """The shortest lag at which upward crossings of the mid-level repeat, and its multiples, with errors."""
    height = trace - (trace.min() + trace.max()) / 2
    before = np.flatnonzero((height[:-1] < 0) & (height[1:] >= 0))
    crossings = grid[before] + (grid[1] - grid[0]) * height[before] / (height[before] - height[before + 1])
    most = (len(crossings) - 1) // LEAST_TURNS
    for count in range(1, min(most, MOST_CROSSINGS) + 1):
        lags = crossings[count:] - crossings[:-count]
        if lags.std() < UNSTEADY * lags.mean() / count:
            error = 4 * (lags.std() + 1e-3 * lags.mean()) * count / len(lags)
            return [(times * lags.mean(), times * error) for times in MULTIPLES if times * count <= most]
    return []


def _fold(times: Array, values: Array, scale: Array, guess: float, error: float) -> Fold:
    from scipy.interpolate import CubicSpline
    from scipy.optimize import minimize_scalar

    def roughness(period: float) -> float:
        order = np.argsort(times % period)
        misses = prediction_misses((times % period)[order], values[order] / scale, 1)
        return float(np.mean(np.minimum(misses, 1)))

    search = {"bounds": (guess - error, guess + error), "options": {"xatol": error / 300}}
    period = float(minimize_scalar(roughness, **search).x)
    order = np.argsort(times % period)
    phases, folded = (times % period)[order], values[order]
    room = max(CLOSEST, 1.5 * period / (times[-1] - times[0])) * np.gradient(times)[order]
    kept = [0]
    for row in range(1, len(phases)):
        if min(phases[row] - phases[kept[-1]], phases[0] + period - phases[row]) > room[row]:
            kept.append(row)
    if not 4 <= len(kept) <= 0.7 * len(phases):
        return NO_FOLD
    curve = CubicSpline(np.append(phases[kept], phases[0] + period), folded[[*kept, 0]], bc_type="periodic")
    cycle, misses = curve(times) / scale, (values - curve(times)) / scale
    if _is_trend(times, cycle, misses):
        return NO_FOLD
    return Fold(curve, float(_rms(np.delete(misses[order], kept, axis=0)).max()))


def _is_trend(times: Array, cycle: Array, misses: Array) -> bool:
    """Whether the misses are mostly a slow change of amplitude or mean, which a fold would hide."""
    ramp = (times - times.mean())[:, None] / np.ptp(times)
    explained = 0.0
    for channel, miss in zip((cycle - cycle.mean(axis=0)).T, misses.T, strict=True):
        shape = np.column_stack([np.ones(len(times)), channel])
        trend = np.hstack([shape, ramp * shape])
        explained += float(np.sum((trend @ np.linalg.lstsq(trend, miss)[0]) ** 2))
    return explained > TREND * float(np.sum(misses**2))
