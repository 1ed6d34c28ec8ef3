"""Kuramoto's model with scattered frequencies."""

from phasescout.benchmarks.maps.development._searched import adapted
from phasescout.benchmarks.search.problems.uniform import PROBLEM

SYSTEM = adapted(PROBLEM, "Thresholds on the coherence, from the curiosity paper's Appendix E.1")
