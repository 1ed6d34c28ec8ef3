"""Vicsek's flocks."""

from phasescout.benchmarks.maps.development._searched import adapted
from phasescout.benchmarks.search.problems.vicsek import PROBLEM

SYSTEM = adapted(PROBLEM, "Thresholds on the polar order and on the variance of the density", noisy=True)
