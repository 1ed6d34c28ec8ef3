"""Lorenz's convection."""

from phasescout.benchmarks.maps.development._searched import adapted
from phasescout.benchmarks.search.problems.lorenz import PROBLEM

SYSTEM = adapted(PROBLEM, "Returns to a Poincaré section in a longer run")
