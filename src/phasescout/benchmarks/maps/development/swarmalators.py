"""Oscillators that move."""

from phasescout.benchmarks.maps.development._searched import adapted
from phasescout.benchmarks.search.problems.swarmalators import PROBLEM

SYSTEM = adapted(PROBLEM, "The order parameters of O'Keeffe, Hong and Strogatz (2017)")
