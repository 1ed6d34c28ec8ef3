"""When a signal repeats itself.

The mismatch at a lag is the mean square difference between the signal and its shifted copy, scaled so that it
is 0 for a perfect repeat and 1 for unrelated values. Arrays here are (channel, time).
"""

from dataclasses import dataclass

import numpy as np
from scipy import fft

from phasescout.base.arrays import Array

LONGEST_LAG = 0.6
"""As a share of the signal's length. Beyond it, too little of the two copies overlaps."""
RIPPLE = 0.5
"""Over the number of lags: the most that it adds to the mismatch of a pure sine."""
UNLIKE = 0.9
"""Between two returns the mismatch rises above this, so that a ripple on a slope is no return."""


@dataclass(frozen=True)
class Returns:
    """The local minima of the mismatch, located between samples."""

    lags: Array
    depths: Array

    def at_multiples(self, period: float) -> Array:
        """The indices of the returns nearest to one, two, three … periods."""
        multiples = period * np.arange(1, int(self.lags[-1] / period + 0.05) + 1)
        return np.searchsorted((self.lags[1:] + self.lags[:-1]) / 2, multiples)


def mismatch_by_lag(signal: Array) -> Array:
    """One minus the correlation of the overlapping parts, which a slow change of amplitude leaves alone."""
    length = signal.shape[1]
    lags = int(LONGEST_LAG * length) + 1
    size = fft.next_fast_len(length + lags, real=True)
    transform = fft.rfft(signal, size)
    products = fft.irfft((transform.real**2 + transform.imag**2).sum(axis=0), size)[:lags]
    energy = np.concatenate([[0.0], np.cumsum((signal**2).sum(axis=0))])
    head, tail = energy[::-1][:lags], energy[-1] - energy[:lags]
    return np.maximum(1 - products / (np.sqrt(head * tail) + 1e-9 * energy[-1] + 1e-300), 0.0)


def _interpolator(reach: int = 8, steps: int = 8) -> tuple[Array, Array, Array]:
    """Lagrange weights from the samples around a minimum to a fine grid between its neighbours."""
    nodes, grid = np.arange(-reach, reach + 1), np.linspace(-1, 1, 2 * steps + 1)
    weights = [np.prod([(grid - m) / (n - m) for m in nodes if m != n], axis=0) for n in nodes]
    return nodes, grid, np.array(weights)


NODES, GRID, WEIGHTS = _interpolator()


def find_returns(mismatch: Array) -> Returns:
    """The deepest point of each stretch of lags at which the signal is more like itself than chance."""
    alike = mismatch < UNLIKE
    starts = np.flatnonzero(alike[1:] & ~alike[:-1]) + 1
    inner = mismatch[1:-1]
    lags = np.flatnonzero((inner <= mismatch[:-2]) & (inner < mismatch[2:]) & alike[1:-1]) + 1
    stretch = np.searchsorted(starts, lags, side="right")
    order = np.lexsort((mismatch[lags], stretch))
    lags = lags[order][np.diff(stretch[order], prepend=0) > 0]
    has_nodes = lags + NODES[-1] < len(mismatch)
    if len(mismatch) > 4 * len(NODES) or has_nodes.sum() > 1:
        lags = lags[has_nodes]
    fine = mismatch[np.minimum(np.abs(lags[:, None] + NODES), len(mismatch) - 1)] @ WEIGHTS
    rows, best = np.arange(len(lags)), np.clip(fine.argmin(axis=1), 1, len(GRID) - 2)
    left, centre, right = (fine[rows, best + side] for side in (-1, 0, 1))
    shift = np.clip((left - right) / (2 * np.maximum(left - 2 * centre + right, 1e-15)), -1, 1)
    depths = np.maximum(centre - (left - right) * shift / 4, 0.0)
    # Short lags are interpolated across lag 0, where the signal's two ends leave a kink.
    is_short, between = lags < NODES[-1], GRID[best] + shift * (GRID[1] - GRID[0])
    # The ends also leave a ripple, which so fast a turn aliases, at the returns that fall between samples.
    ripple = RIPPLE * is_short.any() * np.sin(np.pi * between) ** 2
    return Returns(lags + between, np.maximum(depths - (is_short + ripple) / len(mismatch), 0.0))
