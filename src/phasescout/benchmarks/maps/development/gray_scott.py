"""The Gray–Scott reaction and diffusion."""

from phasescout.benchmarks.maps.development._searched import adapted
from phasescout.benchmarks.search.problems.gray_scott import PROBLEM

SYSTEM = adapted(PROBLEM, "The curvatures of the last frame, and whether it moves")
