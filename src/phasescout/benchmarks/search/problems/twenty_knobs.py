"""Rössler's flow behind 20 knobs, of which 17 are connected to nothing."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.periods import PERIODS, loops_per_period, period_name
from phasescout.benchmarks.search.problem import Parameters, Problem
from phasescout.systems import rossler

CONNECTED = {4: "a", 11: "b", 17: "c"}
KNOBS = [CONNECTED.get(place, f"idle{place}") for place in range(20)]


def label(parameters: Parameters, observation: Array) -> str:
    a, b, c = (parameters[name] for name in "abc")
    z = 2 * b / (c + np.sqrt(c * c - 4 * a * b))
    jacobian = np.array([[0, -1, -1], [1, a, 0], [z, 0, a * z - c]])
    if np.linalg.eigvals(jacobian).real.max() < 0:
        return "rest"
    return period_name(loops_per_period(rossler.simulate(a, b, c, settle=2000.0)[:, 0], a * z))


PROBLEM = Problem(
    ranges={name: rossler.RANGES.get(name, (0.0, 1.0)) for name in KNOBS},
    observes="series",
    simulate=lambda parameters, rng: rossler.simulate(parameters["a"], parameters["b"], parameters["c"]),
    phases=("rest", *PERIODS, "chaos"),
    label=label,
    cells={"a": 28, "b": 14, "c": 22},
)
