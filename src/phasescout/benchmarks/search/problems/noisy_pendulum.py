"""The same pendulum, seen through a noisy instrument."""

from dataclasses import replace

from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.problem import Parameters
from phasescout.benchmarks.search.problems import pendulum

NOISE = 0.05
"""The standard deviation in each channel. The pendulum's length is 1."""


def measure(parameters: Parameters, rng: Generator) -> Array:
    series = pendulum.PROBLEM.simulate(parameters, rng)
    return series + rng.normal(0, NOISE, series.shape)


PROBLEM = replace(pendulum.PROBLEM, simulate=measure)
