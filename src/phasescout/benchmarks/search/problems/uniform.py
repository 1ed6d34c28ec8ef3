"""The uniform Kuramoto model, by the paper's thresholds on coherence (Appendix E.1)."""

from functools import partial

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.oscillators import observe
from phasescout.benchmarks.search.problem import Parameters, Problem
from phasescout.systems.coherence import coherence
from phasescout.systems.uniform import Uniform

MODEL = Uniform()


def label(parameters: Parameters, observation: Array) -> str:
    order = coherence(observation).mean()
    return "incoherent" if order < 0.3 else "synchronised" if order > 0.95 else "partly synchronised"


PROBLEM = Problem(
    ranges=MODEL.ranges,
    observes="phases",
    simulate=partial(observe, MODEL),
    phases=("incoherent", "partly synchronised", "synchronised"),
    label=label,
    cells={"K": 2000},
    slow=True,
)
