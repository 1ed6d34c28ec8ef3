"""Three populations with free couplings."""

from phasescout.benchmarks.maps.development._searched import adapted
from phasescout.benchmarks.search.problems.three_population import PROBLEM

SYSTEM = adapted(PROBLEM, "Which populations are locked, and how they move", one_start=True)
