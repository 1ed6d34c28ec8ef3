"""When a signal repeats itself, and whether near repeats stay near.

The mismatch at a lag is the mean square difference between the signal and its shifted copy, scaled so that it
is 0 for a perfect repeat and 1 for unrelated values. Arrays here are (channel, time).
"""

from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.series.noise import middle

RESOLUTION = 3e-4
"""Two cycles count as the same if their mismatch is below this: 2.5 % of the standard deviation."""
LONGEST_REPEAT = 64
ANCHORS = 32


@dataclass(frozen=True)
class Returns:
    """The local minima of the mismatch, located between samples."""

    lags: Array
    depths: Array

    def at_multiples(self, period: float) -> Array:
        """The depths at one, two, three … periods."""
        multiples = period * np.arange(1, int(self.lags[-1] / period + 0.05) + 1)
        return self.depths[np.searchsorted((self.lags[1:] + self.lags[:-1]) / 2, multiples)]


def lagged_products(signal: Array) -> Array:
    """The sum of x(t) x(t + lag) for each channel, at lags up to 0.6 of the length."""
    length = signal.shape[1]
    lags = int(0.6 * length) + 1
    size = min(factor << int(np.ceil(np.log2((length + lags) / factor))) for factor in (2, 3, 5))
    transform = np.fft.rfft(signal, size)
    return np.fft.irfft(transform.real**2 + transform.imag**2, size)[:, :lags]


def mismatch_by_lag(signal: Array, products: Array) -> Array:
    """One minus the correlation of the overlapping parts, which a slow change of amplitude leaves alone."""
    energy = np.concatenate([[0.0], np.cumsum((signal**2).sum(axis=0))])
    lags = products.shape[1]
    head, tail = energy[::-1][:lags], energy[-1] - energy[:lags]
    return np.maximum(1 - products.sum(axis=0) / (np.sqrt(head * tail) + 1e-9 * energy[-1]), 0.0)


def _interpolator(reach: int = 8, steps: int = 8) -> tuple[Array, Array, Array]:
    """Lagrange weights from the samples around a minimum to a fine grid between its neighbours."""
    nodes, grid = np.arange(-reach, reach + 1), np.linspace(-1, 1, 2 * steps + 1)
    weights = [np.prod([(grid - m) / (n - m) for m in nodes if m != n], axis=0) for n in nodes]
    return nodes, grid, np.array(weights)


NODES, GRID, WEIGHTS = _interpolator()


def find_returns(mismatch: Array) -> Returns:
    """The deepest point of each stretch of lags at which the signal is more like itself than chance."""
    alike = mismatch < 0.9
    starts = np.flatnonzero(alike[1:] & ~alike[:-1]) + 1
    inner = mismatch[1:-1]
    lags = np.flatnonzero((inner <= mismatch[:-2]) & (inner < mismatch[2:]) & alike[1:-1]) + 1
    stretch = np.searchsorted(starts, lags, side="right")
    order = np.lexsort((mismatch[lags], stretch))
    lags = lags[order][np.diff(stretch[order], prepend=0) > 0]
    if len(mismatch) > 4 * len(NODES):
        lags = lags[lags + NODES[-1] < len(mismatch)]
    fine = mismatch[np.minimum(np.abs(lags[:, None] + NODES), len(mismatch) - 1)] @ WEIGHTS
    rows, best = np.arange(len(lags)), np.clip(fine.argmin(axis=1), 1, len(GRID) - 2)
    left, centre, right = (fine[rows, best + side] for side in (-1, 0, 1))
    shift = np.clip((left - right) / (2 * np.maximum(left - 2 * centre + right, 1e-15)), -1, 1)
    depths = np.maximum(centre - (left - right) * shift / 4, 0.0)
    # Short lags are interpolated across lag 0, where the signal's two ends leave a kink.
    depths = np.maximum(depths - (lags < NODES[-1]) / len(mismatch), 0.0)
    return Returns(lags + GRID[best] + shift * (GRID[1] - GRID[0]), depths)


def whole_repeat(mismatch: Array, noise: float, doubt: float) -> int:
    """The least whole number of samples after which the signal repeats for good, as a map does; or 0."""
    longest = min(LONGEST_REPEAT, max(2, (len(mismatch) - 1) // 2))
    short = mismatch[1 : longest + 1]
    if short.min() > RESOLUTION / 3 + 1.2 * noise + 3 * doubt:
        return 0
    lag = int(np.argmax(short <= short.min() + RESOLUTION / 3 + doubt)) + 1
    return lag if mismatch[lag::lag][-1] < mismatch[lag] + 10 * RESOLUTION + 2 * doubt else 0


def find_period(returns: Returns, noise: float, doubt: float, aliased: float) -> float:
    """The least lag at which the signal repeats as well as its noise allows; 0 if there is none.

    Aliasing blurs the repeats that fall between samples, but some multiple of a true period falls near one.
    """
    best = returns.depths.min()
    blur = 2 * aliased * np.abs(np.sin(np.pi * returns.lags))
    first = np.argmax(returns.depths <= 1.5 * best - 0.5 * min(best, noise) + RESOLUTION + doubt + blur)
    period, depths = float(returns.lags[first]), returns.at_multiples(returns.lags[first])
    # A simple cycle may still be settling; a long one that is not exact is narrow-banded chaos.
    short = period < 2.5 * returns.lags[0]
    allowed = (5 if short else 1) * RESOLUTION + 0.2 * noise + 1.5 * doubt + 3 * aliased / len(depths)
    if depths.min() > noise + min(allowed, 0.3 * (1 - noise)):
        return 0.0
    if short:
        return period
    # A torus also comes back close to its start, but then misses by more at each multiple.
    if len(depths) < 2:
        return period if depths[0] < RESOLUTION / 10 + noise + doubt + aliased else 0.0
    return period if depths[-1] < 2 * depths[0] + RESOLUTION / 3 + doubt + 2 * aliased else 0.0


def divergence(signal: Array, loop: float, noise: float) -> float:
    """How much the distance between nearest neighbours grows, in decades: near 0 on a cycle or a torus."""
    step = max(1, round(loop / 4))
    delays = 4 if len(signal) == 1 or loop > 6 else 2
    usable = signal.shape[1] - (delays - 1) * step
    horizon = usable // 3
    if horizon < 4:
        return 0.0
    states = np.concatenate([signal[:, delay * step :][:, :usable] for delay in range(delays)]).T
    early = states[: usable - horizon]
    anchors = np.linspace(0, len(early) - 1, ANCHORS).astype(int)
    distances = (early**2).sum(axis=1) - 2 * early[anchors] @ early.T
    for row, anchor in zip(distances, anchors, strict=True):
        row[max(0, anchor - 2 * step) : anchor + 2 * step + 1] = np.inf
    neighbours = distances.argmin(axis=1)
    later = np.linspace(0, horizon, 8).astype(int)[:, None]
    apart = ((states[anchors + later] - states[neighbours + later]) ** 2).mean(axis=2) / 2
    floor = noise + RESOLUTION / 30
    return float(np.log10(middle((apart[2:].mean(axis=0) + floor) / (apart[0] + floor)))) / 2
