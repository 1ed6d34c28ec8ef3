"""Izhikevich's neuron with a = 0.02 and b = 0.2, by Euler steps of 0.1 ms, seen through a noisy electrode.

Each number of spikes in a burst is a phase, but that bursts of more than eight are one.
"""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.system import System

STEP, STEPS_PER_SAMPLE = 0.1, 5
PEAK, KICK = 30.0, 2.0
"""At the peak, in mV, the voltage is reset and the recovery variable is kicked."""
NOISE = 0.5
"""In mV."""
LONGEST_BURST = 8
JITTER = KICK / 8
"""A spike falls on a whole step, so the recovery variable repeats only to within this."""


def simulate(reset: float, current: float, rng: Generator) -> Array:
    """(6000,): the voltage every 0.5 ms."""
    voltage = integrate(float(reset), float(current), 6000)[0]
    return voltage + rng.normal(0, NOISE, len(voltage))


@kernel()
def integrate(reset: float, current: float, samples: int) -> tuple[Array, Array]:
    """The voltage, with each spike drawn to its peak; and the recovery variable at a spike, else NaN."""
    trace, at_spike = np.empty(samples), np.full(samples, np.nan)
    voltage, recovery = -65.0, -13.0
    for sample in range(samples):
        trace[sample] = voltage
        for _ in range(STEPS_PER_SAMPLE):
            rise = (0.04 * voltage + 5) * voltage + 140 - recovery + current
            recovery += STEP * 0.02 * (0.2 * voltage - recovery)
            voltage += STEP * rise
            if voltage >= PEAK:
                trace[sample], at_spike[sample] = PEAK, recovery
                voltage, recovery = reset, recovery + KICK
    return trace, at_spike


def truth(reset: float, current: float) -> str | None:
    late = integrate(float(reset), float(current), 24_000)[1][12_000:]
    recovery = late[np.isfinite(late)]
    if not len(recovery):
        return "rest"
    if np.ptp(recovery) < JITTER:
        return "tonic"
    # Recovery builds up from spike to spike, and falls back only in the pause after a burst.
    spikes = np.diff(np.flatnonzero(np.diff(recovery) < -JITTER))
    if len(spikes) and spikes.min() > LONGEST_BURST:
        return "long bursts"
    return f"bursts of {spikes[0]}" if len(set(spikes)) == 1 and spikes[0] > 1 else None


SYSTEM = System(
    {"reset": (-70.0, -45.0), "current": (0.0, 15.0)},
    "series",
    simulate,
    truth,
    "The hidden recovery variable at each spike, in a run four times as long",
    noisy=True,
)
