"""Lorenz: two kinds of rest, chaos, and periodic windows, whose period is counted in maxima of z."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.periods import PERIODS, loops_per_period, period_name
from phasescout.benchmarks.search.problem import Parameters, Problem
from phasescout.systems import lorenz


def label(parameters: Parameters, observation: Array) -> str:
    rho = parameters["rho"]
    if rho < 1:
        return "conduction"
    x, _, z = lorenz.simulate(rho, settle=400.0, samples=10_000, interval=lorenz.STEP).T
    if (np.sign(x) == np.sign(x[0])).all():  # every other attractor visits both wings
        return "steady convection"
    return period_name(loops_per_period(z, rho - 1))


PROBLEM = Problem(
    ranges=lorenz.RANGES,
    observes="series",
    simulate=lambda parameters, rng: lorenz.simulate(parameters["rho"]),
    phases=("conduction", "steady convection", *PERIODS[1:], "chaos"),
    label=label,
    cells={"rho": 3000},
)
