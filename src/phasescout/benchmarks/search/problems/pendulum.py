"""The driven pendulum: its period in cycles of the drive and, at period 1, its winding number."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.periods import PERIODS, period, period_name
from phasescout.benchmarks.search.problem import Parameters, Problem
from phasescout.systems import pendulum


def label(parameters: Parameters, observation: Array) -> str:
    orbit = pendulum.swing(parameters["drive"], parameters["damping"], 300, 64)
    angle, velocity = orbit[:: pendulum.SAMPLES_PER_CYCLE].T
    cycles = period(np.column_stack([np.cos(angle), np.sin(angle), velocity]))
    if cycles == 1:
        return "rotating" if abs(angle[-1] - angle[-2]) > np.pi else "swinging"
    return period_name(cycles)


PROBLEM = Problem(
    ranges=pendulum.RANGES,
    observes="series",
    simulate=lambda parameters, rng: pendulum.simulate(parameters["drive"], parameters["damping"]),
    phases=("swinging", "rotating", *PERIODS[1:], "chaos"),
    label=label,
    cells={"drive": 80, "damping": 60},
)
