"""Rössler's flow, with 17 idle knobs."""

from phasescout.benchmarks.maps.development._searched import adapted
from phasescout.benchmarks.search.problems.twenty_knobs import PROBLEM

SYSTEM = adapted(PROBLEM, "Linear stability, and returns to a Poincaré section in a longer run")
