"""Mackey–Glass: rest up to the Hopf line, then period doubling and chaos."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.periods import PERIODS, crests, loops_per_period, period_name
from phasescout.benchmarks.search.problem import Parameters, Problem
from phasescout.systems import mackey_glass
from phasescout.systems.mackey_glass import DECAY, STEPS_PER_DELAY


def hopf_delay(steepness: float) -> float:
    """The delay past which x = 1 is unstable."""
    feedback = DECAY * (steepness / 2 - 1)
    return np.arccos(-DECAY / feedback) / np.sqrt(feedback**2 - DECAY**2) if feedback > DECAY else np.inf


def label(parameters: Parameters, observation: Array) -> str:
    if parameters["delay"] < hopf_delay(parameters["steepness"]):
        return "rest"
    x = mackey_glass.integrate(parameters["delay"], parameters["steepness"], 1000 * STEPS_PER_DELAY)
    settled = x[-200 * STEPS_PER_DELAY :]
    # A shoulder may cross x = 1 too, so loops are converted to cycles of the strongest frequency.
    cycles = np.abs(np.fft.rfft(settled - settled.mean())).argmax()
    return period_name(round(loops_per_period(settled, 1.0) * cycles / (len(crests(settled, 1.0)) + 1)))


PROBLEM = Problem(
    ranges=mackey_glass.RANGES,
    observes="series",
    simulate=lambda parameters, rng: mackey_glass.simulate(parameters["delay"], parameters["steepness"]),
    phases=("rest", *PERIODS, "chaos"),
    label=label,
    cells={"delay": 72, "steepness": 64},
)
