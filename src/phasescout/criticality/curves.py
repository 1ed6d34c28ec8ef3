"""Reading curves against β: the heat capacity from the entropy, peaks, and crossings."""

import numpy as np
from scipy.interpolate import CubicSpline

from phasescout.base.arrays import Array

FINE_POINTS = 401


def smooth_heat_capacities(beta: Array, path_entropy: Array, local_heat_capacity: Array) -> dict[str, Array]:
    """On a fine grid: -β dS/dβ from a cubic spline through the entropy, and a spline through Eq. 5."""
    fine = np.geomspace(beta[0], beta[-1], FINE_POINTS)
    return {
        "beta": fine,
        "heat_capacity": -fine * CubicSpline(beta, path_entropy)(fine, nu=1),
        "local_heat_capacity": CubicSpline(np.log(beta), local_heat_capacity)(np.log(fine)),
    }


def peak(beta: Array, values: Array) -> tuple[float, float]:
    """Where it is, and how high. Both are NaN if the curve has a gap, since the peak could lie there."""
    if np.isnan(values).any():
        return np.nan, np.nan
    return float(beta[values.argmax()]), float(values.max())


def spline_peak(beta: Array, values: Array) -> tuple[float, float]:
    """An end of the range counts only if the curve has no summit, because a spline can swing wildly there."""
    summits = 1 + np.flatnonzero((values[1:-1] > values[:-2]) & (values[1:-1] >= values[2:]))
    return peak(beta[summits], values[summits]) if len(summits) else peak(beta, values)


def first_rise_above_zero(beta: Array, values: Array) -> float:
    """Interpolated in log β; NaN if there is none."""
    rises = np.flatnonzero((values[:-1] <= 0) & (values[1:] > 0))
    if not len(rises):
        return np.nan
    around = slice(rises[0], rises[0] + 2)
    return float(np.exp(np.interp(0, values[around], np.log(beta[around]))))


def overtaking(beta: Array, leader: Array, follower: Array) -> float:
    """Where `follower` passes `leader`, after the leader's widest lead."""
    widest = np.argmax(leader - follower)
    return first_rise_above_zero(beta[widest:], (follower - leader)[widest:])


def transition(beta: Array, height: Array, spread: float) -> float:
    """Where the mean height first lies further than `spread` from its value at the lowest β."""
    return first_rise_above_zero(beta, np.abs(height - height[0]) - spread)
