"""The systems of the benchmark of searches, simulated at the exact parameters and labelled as there."""

from typing import Any

from numpy.random import Generator

from phasescout.base.arrays import Array, stream
from phasescout.benchmarks.maps.system import System
from phasescout.benchmarks.search.problem import Problem


def adapted(problem: Problem, source: str, *, noisy: bool = False, one_start: bool = False) -> System:
    """With `one_start`, every run begins in the same state, as in the paper: these models have many
    attractors, and the truth is that of the one reached from there."""

    def reference_run(**parameters: Any) -> Array:
        return problem.simulate(parameters, stream(0, "start"))

    def simulate(rng: Generator, **parameters: Any) -> Array:
        return problem.simulate(parameters, rng)

    def truth(**parameters: Any) -> str:
        return problem.label(parameters, reference_run(**parameters))

    run = reference_run if one_start else simulate
    return System(problem.ranges, problem.observes, run, truth, source, noisy)
