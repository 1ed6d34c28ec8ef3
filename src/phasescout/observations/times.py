"""An observation's values at even steps, which is what features are measured on."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.observations.clocks import ticks_of
from phasescout.observations.observation import Observation
from phasescout.observations.time_columns import split_times

__all__ = ["evenly_sampled", "split_times"]


def evenly_sampled(observation: Observation) -> tuple[Array, float]:
    """The values at even steps, and that step in the user's unit; 1 without times."""
    values, times = observation.values, observation.times
    if times is None or len(times) < 2:
        return values, 1.0
    ticks = ticks_of(times)
    if ticks is not None and ticks[-1] == len(times) - 1:
        return values, (float(times[-1]) - float(times[0])) / (len(times) - 1)
    from scipy.interpolate import make_interp_spline

    times, rows = np.unique(times, return_index=True)
    grid, step = np.linspace(times[0], times[-1], 4 * len(times), retstep=True)
    return make_interp_spline(times, values[rows], min(3, len(times) - 1))(grid), float(step)
