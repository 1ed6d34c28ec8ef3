"""Two pools of Poisson neurons that inhibit each other and tire: Matsuoka's oscillator, with spikes.

A pool fires at the rate r = max(x, 0), where τ x' = drive − x − inhibition × r_other − adaptation × a and
T a' = r − a. The spikes themselves carry r. Either pool may win, and that is one phase.
"""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.system import System

POOL, RECORDED = 500_000, 10
"""In pools of a few thousand, chance topples a winner well inside its phase."""
FAST, SLOW = 0.01, 0.2
"""τ and T, in seconds."""
STEP, SETTLE, STEPS = 0.001, 2000, 10_000
ROUNDING = 0.02
"""Within this share of a threshold of the inhibition, the spikes' noise hides the phase."""
FAINT = 1.0
"""A drive, in Hz, under which a neuron fires only a few times in a run."""


def simulate(drive: float, inhibition: float, adaptation: float, rng: Generator) -> list[Array]:
    """The spike times, in seconds, of ten neurons of each pool during ten seconds."""
    rates = _rates(float(drive), float(inhibition), float(adaptation), rng)[:, SETTLE:]
    expected = np.pad(np.cumsum(rates * STEP, axis=1), ((0, 0), (1, 0)))
    times = STEP * np.arange(STEPS + 1)
    return [
        np.interp(np.sort(rng.uniform(0, pool[-1], rng.poisson(pool[-1]))), pool, times)
        for pool in expected
        for _ in range(RECORDED)
    ]


@kernel()
def _rates(drive: float, inhibition: float, adaptation: float, rng: Generator) -> Array:
    rates = np.empty((2, SETTLE + STEPS))
    inputs, fatigue, fired = drive * rng.random(2), np.zeros(2), np.zeros(2)
    for step in range(SETTLE + STEPS):
        for pool in range(2):
            rates[pool, step] = max(inputs[pool], 0.0)
            fired[pool] = rng.poisson(rates[pool, step] * POOL * STEP) / (POOL * STEP)
        for pool in range(2):
            target = drive - inhibition * fired[1 - pool] - adaptation * fatigue[pool]
            inputs[pool] += STEP / FAST * (target - inputs[pool])
            fatigue[pool] += STEP / SLOW * (fired[pool] - fatigue[pool])
    return rates


def truth(drive: float, inhibition: float, adaptation: float) -> str | None:
    if drive < FAINT:
        return "silent" if drive <= 0 else None
    winning = 1 + adaptation  # a tired winner still holds the other pool below threshold
    unsettling = min(1 + FAST / SLOW, winning)  # equal rates lose their stability
    if min(abs(inhibition / threshold - 1) for threshold in (winning, unsettling)) < ROUNDING:
        return None
    if inhibition > winning:
        return "one winner"
    return "alternating" if inhibition > unsettling else "both fire"


SYSTEM = System(
    {"drive": (-10.0, 60.0), "inhibition": (0.0, 4.0), "adaptation": (0.0, 3.0)},
    "events",
    simulate,
    truth,
    "Linear stability of the rate equations: alternation for 1 + τ/T < inhibition < 1 + adaptation",
    noisy=True,
)
