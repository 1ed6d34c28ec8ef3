"""Swarmalators, by the order parameters of O'Keeffe, Hong and Strogatz (2017)."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.problem import Parameters, Problem
from phasescout.systems import swarmalators
from phasescout.systems.coherence import coherence


def label(parameters: Parameters, observation: Array) -> str:
    x, y, phase = observation.astype(float).transpose(2, 0, 1)
    bearing = np.arctan2(y - y.mean(), x - x.mean())
    if coherence(phase[-1]) > 0.5 or parameters["K"] > 0:  # any attraction synchronises in the end
        return "static sync"
    rainbow = max(coherence(bearing + sign * phase).mean() for sign in (1, -1))  # their S
    if rainbow < 0.1:
        return "static async"
    if parameters["K"] == 0:
        return "static phase wave"
    circling = np.mean(np.ptp(np.unwrap(phase, axis=0), axis=0) > 2 * np.pi)  # their γ
    return "splintered wave" if circling < 0.1 and rainbow > 0.5 else "active wave"


PROBLEM = Problem(
    ranges=swarmalators.RANGES,
    observes="particles",
    simulate=lambda parameters, rng: swarmalators.simulate(parameters["J"], parameters["K"], rng),
    phases=("static sync", "static async", "static phase wave", "splintered wave", "active wave"),
    label=label,
    cells={"J": 30, "K": 50},
    slow=True,
)
