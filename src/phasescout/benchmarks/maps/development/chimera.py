"""Two populations of identical oscillators."""

from phasescout.benchmarks.maps.development._searched import adapted
from phasescout.benchmarks.search.problems.chimera import PROBLEM

SYSTEM = adapted(PROBLEM, "The coherence of each population, after Abrams et al. (2008)", one_start=True)
