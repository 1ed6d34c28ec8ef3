"""What the benchmark measures on the paper's oscillator models."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.problem import Parameters
from phasescout.systems.coherence import coherence, population_coherence
from phasescout.systems.oscillator_model import OscillatorModel

TIMES = np.linspace(562.5, 750, 61)
LOCKED = 0.99
MEAN_EDGES = (0.2, 0.4, 0.6, 0.8, LOCKED)
SPREAD_EDGES = (0.01, 0.1)
LEVELS = (len(MEAN_EDGES) + 1) * (len(SPREAD_EDGES) + 1)


def observe(model: OscillatorModel, parameters: Parameters, rng: Generator) -> Array:
    """(61, oscillators): the phases in the last quarter of the paper's run."""
    return model.simulate(parameters, model.draw_start(rng), TIMES)


def behaviour(populations: int, phases: Array) -> int:
    """A run's cell: the binned mean and spread of each population's coherence, sorted, and of the whole's."""
    traces = np.column_stack([population_coherence(phases, populations), coherence(phases)])
    mean, spread = np.digitize(traces.mean(axis=0), MEAN_EDGES), np.digitize(traces.std(axis=0), SPREAD_EDGES)
    levels = mean * (len(SPREAD_EDGES) + 1) + spread
    levels[:-1].sort()
    return int(levels @ LEVELS ** np.arange(len(levels)))
