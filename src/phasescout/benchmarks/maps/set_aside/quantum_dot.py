"""Electrons tunnel one by one through a shell of four states in a quantum dot: the Coulomb staircase.

Adding the n-th electron costs `level` + n − 1, in charging energies. Source and drain lie at ± `bias` / 2.
A state's tunnelling rate is 1 at the source and `drain_rate` at the drain.
"""

import numpy as np
from numpy.random import Generator
from scipy.special import expit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.system import System

STATES, TEMPERATURE, DURATION = 4, 0.01, 2000.0
ROUNDING = 4 * TEMPERATURE


def simulate(bias: float, level: float, drain_rate: float, rng: Generator) -> list[Array]:
    """The times at which a charge sensor sees an electron enter the dot, and those at which one leaves."""
    charges, rates = np.arange(STATES + 1), np.array([1, drain_rate])
    heights = np.subtract.outer(level + charges, [bias / 2, -bias / 2]) / TEMPERATURE
    entering = (STATES - charges) * (expit(-heights) @ rates)
    leaving = charges * np.roll(expit(heights) @ rates, 1)
    times, entered = _tunnel(entering, leaving, rng)
    return [times[entered], times[~entered]]


@kernel(error_model="numpy")
def _tunnel(entering: Array, leaving: Array, rng: Generator) -> tuple[Array, Array]:
    time, charge = rng.standard_exponential() / entering[0], 0
    times, entered = [], []
    while time < DURATION:
        enters = rng.random() * (entering[charge] + leaving[charge]) < entering[charge]
        times.append(time)
        entered.append(enters)
        charge += 1 if enters else -1
        time += rng.standard_exponential() / (entering[charge] + leaving[charge])
    return np.array(times), np.array(entered)


def truth(bias: float, level: float, drain_rate: float) -> str | None:
    depths = bias / 2 - level - np.arange(STATES)
    return agreed(
        f"holds up to {count}" if (count := np.count_nonzero(depths > shift)) else "blockade"
        for shift in (-ROUNDING, ROUNDING)
    )


SYSTEM = System(
    {"bias": (0.0, 9.5), "level": (0.2, 1.5), "drain_rate": (0.1, 0.3, "log")},
    "events",
    simulate,
    truth,
    "Exact: the number of addition energies below the source's potential",
    noisy=True,
)
