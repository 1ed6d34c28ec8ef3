"""The driven pendulum, seen through a noisy instrument."""

from phasescout.benchmarks.maps.development._searched import adapted
from phasescout.benchmarks.search.problems.noisy_pendulum import PROBLEM

SYSTEM = adapted(PROBLEM, "The pendulum's, without the noise", noisy=True)
