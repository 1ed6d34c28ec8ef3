"""Exact periods, from an orbit's returns to a Poincaré section."""

from itertools import pairwise

import numpy as np

from phasescout.base.arrays import Array

LONGEST = 32
TOLERANCE = 1e-3
PERIODS = ("period 1", "period 2", "period 3", "period 4", "longer period")

_AROUND = np.arange(-3, 4)
_REFINE = np.vander(np.linspace(-1, 1, 129), len(_AROUND)) @ np.linalg.inv(np.vander(_AROUND))
"""Takes seven samples to the polynomial through them, between the third and the fifth."""


def period(returns: Array) -> int:
    """After how many of its (returns, coordinates), of order one, an orbit repeats. 0 if not within 32."""
    for lag in range(1, min(LONGEST, len(returns) // 2) + 1):
        if np.abs(returns[lag:] - returns[:-lag]).max() < TOLERANCE:
            return lag
    return 0


def period_name(returns: int) -> str:
    """For a flow with no torus, where an orbit that has settled and does not repeat is chaotic."""
    return PERIODS[min(returns, len(PERIODS)) - 1] if returns else "chaos"


def crests(series: Array, level: float) -> Array:
    """The highest value in each excursion above `level`, interpolated between the samples."""
    rises = np.flatnonzero((series[:-1] < level) & (series[1:] >= level))
    rises = rises[(rises >= 3) & (rises < len(series) - 3)]
    tops = np.array([start + series[start:end].argmax() for start, end in pairwise(rises)], int)
    return (series[tops[:, None] + _AROUND] @ _REFINE.T).max(axis=1)


def loops_per_period(series: Array, equilibrium: float) -> int:
    """The period of a flow, counted in loops around its unstable equilibrium."""
    heights = crests(series, equilibrium) / np.ptp(series)
    steps = np.diff(heights)
    still_spiralling = (steps > 0).all() or (steps < 0).all()  # just past a Hopf bifurcation
    return 1 if still_spiralling else period(heights)
