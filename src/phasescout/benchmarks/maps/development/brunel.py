"""Brunel's network of excitatory and inhibitory integrate-and-fire neurons, in its diffusion approximation.

Each neuron has 1,000 excitatory and 250 inhibitory inputs. It receives their mean, which follows the whole
network's firing, and their variance as noise of its own. `inhibition` is Brunel's g, an inhibitory synapse
over an excitatory one, and `drive` his η, the mean outside input over the threshold. Units are ms and mV.

Firing turns from regular to irregular smoothly, so asynchronous firing is one phase. Synchronous firing under
excitation is one phase for any number of clusters.
"""

import numpy as np
from numba import njit
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.system import System

NEURONS, RECORDED = 12_500, 200
INPUTS, INHIBITORY_RATIO = 1000, 0.25
SYNAPSE, THRESHOLD, RESET, MEMBRANE = 0.1, 20.0, 10.0, 20.0
STEP, STEPS_PER_BIN, DELAY_STEPS, REFRACTORY_STEPS = 0.25, 4, 6, 8
SETTLE, BINS = 200, 600
NOISE_POOL = 2**16
"""Each step reads its noise from a random place in a pool, since fresh draws would cost most of a run."""
CELL, CELLS = 0.25, 200
"""The grid of voltages below the threshold, for an infinite network."""
SILENT, ACTIVE = 0.1, 10.0
"""Numbers of spikes expected in a whole raster."""
STEADY, UNDAMPED = 0.02, 0.9
"""A swing of the rate over its mean; and the last swing over the one 200 ms before."""
FAST = 1 / (8 * DELAY_STEPS)
"""In cycles a step. Delayed inhibition rings at about twice this, and the membrane far below it."""


def simulate(inhibition: float, drive: float, rng: Generator) -> Array:
    """(600, 200): 1 where a neuron fires in a bin of 1 ms."""
    noise = rng.standard_normal(NOISE_POOL, np.float32)
    return _fire(float(inhibition), float(drive), noise - noise.mean(), rng)


@njit
def _input(fired: float, inhibition: float, drive: float) -> tuple[float, float]:
    """The mean and the variance of a step's input, given the share that fired one delay ago."""
    outside, inside = drive * THRESHOLD * STEP / MEMBRANE, SYNAPSE * INPUTS * fired
    mean = outside + inside * (1 - INHIBITORY_RATIO * inhibition)
    return mean, SYNAPSE * (outside + inside * (1 + INHIBITORY_RATIO * inhibition**2))


@kernel()
def _fire(inhibition: float, drive: float, noise: Array, rng: Generator) -> Array:
    raster, fired = np.zeros((SETTLE + BINS, RECORDED), np.int8), np.zeros((SETTLE + BINS) * STEPS_PER_BIN)
    voltage, asleep = (THRESHOLD * rng.random(NEURONS)).astype(np.float32), np.zeros(NEURONS, np.float32)
    single = np.float32
    for step in range(len(fired)):
        mean, variance = _input(fired[step - DELAY_STEPS], inhibition, drive)
        push, spread, kept = single(mean), single(np.sqrt(variance)), single(1 - STEP / MEMBRANE)
        kicks, spikes = noise[int(rng.random() * (len(noise) - NEURONS)) :], 0
        for i in range(NEURONS):
            moved, waiting = kept * voltage[i] + push + spread * kicks[i], asleep[i]
            awake = waiting <= single(0)
            fires = awake & (moved > single(THRESHOLD))
            voltage[i] = moved if awake ^ fires else single(RESET)
            asleep[i] = single(REFRACTORY_STEPS) if fires else waiting - single(1)
            spikes += fires
        fired[step] = spikes / NEURONS
        for i in range(RECORDED):
            raster[step // STEPS_PER_BIN, i] |= asleep[i] == REFRACTORY_STEPS
    return raster[SETTLE:]


@kernel()
def infinite_network(inhibition: float, drive: float) -> Array:
    """The share that fires in each step, from the density of voltages. Cell 0 is the highest."""
    voltages = THRESHOLD - CELL * (np.arange(CELLS) + 0.5)
    density, fired = (voltages > 0) * CELL / THRESHOLD, np.zeros((SETTLE + BINS) * STEPS_PER_BIN)
    leaked, reset = np.zeros(CELLS), round((THRESHOLD - RESET) / CELL)
    for step in range(len(fired)):
        density[reset - 1 : reset + 1] += fired[step - REFRACTORY_STEPS - 1] / 2
        leaked[:] = 0
        for cell in range(CELLS):
            place = cell + voltages[cell] * STEP / MEMBRANE / CELL
            leaked[int(place)] += density[cell] * (1 - place + int(place))
            leaked[int(place) + 1] += density[cell] * (place - int(place))
        mean, variance = _input(fired[step - DELAY_STEPS], inhibition, drive)
        # Sharing the leak between two cells has already spread the density by a sixth of a cell squared.
        centre, width = mean / CELL, np.sqrt(max(variance / CELL**2 - 1 / 6, 0.1))
        rises = np.arange(int(np.floor(centre - 4 * width)), int(np.ceil(centre + 4 * width)) + 1)
        weights = np.exp(-(((rises - centre) / width) ** 2) / 2)
        weights /= weights.sum()
        margin = max(rises[-1], -rises[0])
        moved = np.zeros(CELLS + 2 * margin)
        for k in range(len(rises)):
            shifted, weight = moved[margin - rises[k] :], weights[k]
            for cell in range(CELLS):
                shifted[cell] += weight * leaked[cell]
        fired[step] = moved[:margin].sum()
        for cell in range(CELLS):
            density[cell] = moved[margin + cell] if moved[margin + cell] > 1e-30 else 0  # subnormals are slow
        density[-1] += moved[margin + CELLS :].sum()
    return fired


def truth(inhibition: float, drive: float) -> str | None:
    *_, earlier, late = infinite_network(float(inhibition), float(drive)).reshape(4, -1)
    spikes = late.mean() * RECORDED * BINS * STEPS_PER_BIN
    if spikes < ACTIVE:
        return "silent" if spikes < SILENT else None
    if late.std() < STEADY * late.mean():
        return "asynchronous"
    if late.std() < UNDAMPED * earlier.std():
        return None
    if np.abs(np.fft.rfft(late - late.mean())).argmax() < FAST * len(late):
        return "slow oscillation"
    return "fast oscillation" if INHIBITORY_RATIO * inhibition > 1 else "synchronous regular"


SYSTEM = System(
    {"inhibition": (0.0, 8.0), "drive": (0.0, 4.0)},
    "series",
    simulate,
    truth,
    "The density of voltages in an infinite network: whether its rate settles, and how fast it oscillates",
    noisy=True,
)
