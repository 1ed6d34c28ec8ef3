"""The circle map."""

from phasescout.benchmarks.maps.development._searched import adapted
from phasescout.benchmarks.search.problems.circle_map import PROBLEM

SYSTEM = adapted(PROBLEM, "The Lyapunov exponent, and exact periods")
