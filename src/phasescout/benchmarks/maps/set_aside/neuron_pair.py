"""Two integrate-and-fire neurons that excite each other, after van Vreeswijk, Abbott and Ermentrout.

v' = drive − v + g × the sum of α² t exp(−α t) over the other's spikes, where α is the synapse's rate.
Slow synapses make the two fire in turn at even gaps. With fast ones either leads, and that is one phase.
"""

import numpy as np
from scipy.optimize import brentq

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.system import System

COUPLING = 0.4
STEP, SETTLE, DURATION = 0.004, 300.0, 200.0
ROUNDING = 0.03
"""The share of the synapse's rate within which the lag settles too slowly."""


def simulate(drive: float, synapse_rate: float) -> list[Array]:
    """Each neuron's spike times, after a transient."""
    times, neurons = _fire(float(drive), float(synapse_rate))
    return [times[(neurons == neuron) & (times > SETTLE)] - SETTLE for neuron in (0, 1)]


@kernel()
def _fire(drive: float, rate: float) -> tuple[Array, Array]:
    """Exact between spikes, whose times are interpolated within a step."""
    voltages, currents, rises = np.array([0.0, 0.4]), np.zeros(2), np.zeros(2)
    leak, decay = np.exp(-STEP), np.exp(-rate * STEP)
    by_current = (leak - decay) / (rate - 1)
    by_rise = (by_current - STEP * decay) / (rate - 1)
    times, neurons = [], []
    for step in range(1, int((SETTLE + DURATION) / STEP)):
        for i in range(2):
            synaptic = by_current * currents[i] + by_rise * rises[i]
            voltages[i] = drive + (voltages[i] - drive) * leak + synaptic
            currents[i], rises[i] = (currents[i] + STEP * rises[i]) * decay, rises[i] * decay
        for i in range(2):
            if voltages[i] > 1:
                since = (voltages[i] - 1) / (drive - voltages[i] / 2 - 0.5 + currents[i])
                voltages[i] -= np.exp(-since)
                kick = COUPLING * rate**2 * np.exp(-rate * since)
                rises[1 - i] += kick
                currents[1 - i] += kick * since
                times.append(step * STEP - since)
                neurons.append(i)
    return np.array(times), np.array(neurons)


def _locking(drive: float, rate: float) -> str:
    """Firing in turn is stable if the other's spikes leave a potential that still rises at one's own."""
    halves = np.arange(60) + 0.5

    def potential(ages: Array) -> Array:
        return (rate / (rate - 1)) ** 2 * (np.exp(-ages) - np.exp(-rate * ages) * (1 + (rate - 1) * ages))

    def overshoot(interval: float) -> float:
        return (1 - np.exp(-interval)) * (drive + COUPLING * potential(halves * interval).sum()) - 1

    ages = halves * brentq(overshoot, 0.2, 30)
    return "antiphase" if (rate**2 * ages * np.exp(-rate * ages) - potential(ages)).sum() > 0 else "one leads"


def truth(drive: float, synapse_rate: float) -> str | None:
    if drive <= 1:
        return "silent"
    return agreed(_locking(drive, synapse_rate * (1 + shift)) for shift in (-ROUNDING, ROUNDING))


SYSTEM = System(
    {"drive": (0.85, 1.6), "synapse_rate": (3.0, 12.0)},
    "events",
    simulate,
    truth,
    "Exact: the threshold, and the stability of the locked state with a lag of half a period",
    noisy=False,
)
