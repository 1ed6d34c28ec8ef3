"""The circle map: Arnold tongues by their period, and the rest by its Lyapunov exponent."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.periods import PERIODS, period, period_name
from phasescout.benchmarks.search.problem import Parameters, Problem
from phasescout.systems import circle_map

NEUTRAL = 0.005
"""A Lyapunov exponent that 4,000 iterations cannot tell from zero."""


def label(parameters: Parameters, observation: Array) -> str:
    angle = 2 * np.pi * circle_map.iterate(parameters["detuning"], parameters["coupling"], 8000)[4000:]
    exponent = np.log(np.abs(1 - parameters["coupling"] * np.cos(angle)) + 1e-300).mean()
    if exponent > NEUTRAL:
        return "chaos"
    if exponent > -NEUTRAL and parameters["coupling"] < 1:
        return "quasi-periodic"
    last = angle[-100:]
    return period_name(period(np.column_stack([np.cos(last), np.sin(last)])) or len(PERIODS))


PROBLEM = Problem(
    ranges=circle_map.RANGES,
    observes="series",
    simulate=lambda parameters, rng: circle_map.simulate(parameters["detuning"], parameters["coupling"]),
    phases=(*PERIODS, "quasi-periodic", "chaos"),
    label=label,
    cells={"detuning": 72, "coupling": 64},
)
