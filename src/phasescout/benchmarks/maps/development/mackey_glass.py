"""Mackey and Glass's delayed feedback."""

from phasescout.benchmarks.maps.development._searched import adapted
from phasescout.benchmarks.search.problems.mackey_glass import PROBLEM

SYSTEM = adapted(PROBLEM, "The Hopf line, and returns to a Poincaré section in a longer run")
