"""The driven pendulum."""

from phasescout.benchmarks.maps.development._searched import adapted
from phasescout.benchmarks.search.problems.pendulum import PROBLEM

SYSTEM = adapted(PROBLEM, "Returns to a stroboscopic section in a longer run")
