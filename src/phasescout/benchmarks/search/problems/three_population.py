"""Three populations, by how many are locked within, and by how the locked ones move against each other."""

from functools import partial

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.oscillators import LOCKED, SPREAD_EDGES, behaviour, observe
from phasescout.benchmarks.search.problem import Parameters, Problem
from phasescout.systems.coherence import coherence, population_coherence
from phasescout.systems.three_population import ThreePopulation

MODEL = ThreePopulation()
PARTLY_LOCKED = ("none locked", "chimera, one locked", "chimera, two locked")


def label(parameters: Parameters, observation: Array) -> str:
    locked = (population_coherence(observation, MODEL.populations).mean(axis=0) > LOCKED).sum()
    if locked < MODEL.populations:
        return PARTLY_LOCKED[locked]
    overall = coherence(observation)
    if overall.std() > SPREAD_EDGES[0]:
        return "chiral breather"
    return "synchronised" if overall.mean() > LOCKED else "chiral"


PROBLEM = Problem(
    ranges=MODEL.ranges,
    observes="phases",
    simulate=partial(observe, MODEL),
    phases=("synchronised", "chiral", "chiral breather", *PARTLY_LOCKED),
    label=label,
    behaviour=partial(behaviour, MODEL.populations),
)
