"""The chimera model, by the coherence of its two populations, as in Abrams et al. (2008)."""

from functools import partial

import numpy as np

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.oscillators import LOCKED, behaviour, observe
from phasescout.benchmarks.search.problem import Parameters, Problem
from phasescout.systems.chimera import Chimera
from phasescout.systems.coherence import coherence, population_coherence

MODEL = Chimera()
BREATH = 0.5
"""A swing of coherence. In a stable chimera, 16 oscillators flicker by less."""


def label(parameters: Parameters, observation: Array) -> str:
    order = population_coherence(observation, MODEL.populations)
    locked = (order.mean(axis=0) > LOCKED).sum()
    if locked == 2:
        return "synchronised" if coherence(observation).mean() > LOCKED else "locked apart"
    if locked == 1:
        return "breathing chimera" if np.ptp(order, axis=0).max() > BREATH else "stable chimera"
    return "neither locked"


PROBLEM = Problem(
    ranges=MODEL.ranges,
    observes="phases",
    simulate=partial(observe, MODEL),
    phases=("synchronised", "locked apart", "stable chimera", "breathing chimera", "neither locked"),
    label=label,
    behaviour=partial(behaviour, MODEL.populations),
)
