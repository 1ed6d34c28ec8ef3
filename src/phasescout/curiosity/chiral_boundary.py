"""Fig. 5C: two populations of 16 oscillators, on both sides of the boundary that Eq. 8 predicts."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import product

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.curiosity.behaviours import Trace, coherent, trace_of
from phasescout.curiosity.two_populations import TwoPopulations, critical_excess, overall_coherence
from phasescout.systems.kuramoto import integrate

POPULATION_SIZE = 16
DURATION = 750.0
INTER = 0.1
WEAKER = 0.5
"""K22. The paper gives no couplings. Five times K_inter holds each population together, as Eq. 5 assumes."""
BETAS = np.linspace(0.1, 1.5, 15)
RATIOS = np.linspace(0.25, 5.75, 12)
"""ΔK / K_inter."""
EXAMPLES = ((0.65, 3.0), (1.05, 3.0))
"""(β, ΔK / K_inter) of the two runs that the figure shows. The boundary between them is at β = 0.98."""
LOCKED = 0.01
"""Radians that the phase difference of a locked pair may move in the second half of a run."""


class Outcome(StrEnum):
    BREATHER = "chiral breather"
    STABLE = "stable chiral"
    NEITHER = "neither"


@dataclass(frozen=True)
class PairRun:
    beta: float
    ratio: float
    pair: TwoPopulations
    trace: Trace
    """The second half of the run."""

    @property
    def psi(self) -> Array:
        one, other = self.trace.mean_fields.T
        return np.unwrap(np.angle(one * other.conj()))

    @property
    def outcome(self) -> Outcome:
        """From the simulation alone: both populations coherent, and ψ either lapping or at rest."""
        if not coherent(self.trace).all() or LOCKED < np.ptp(self.psi) < 2 * np.pi:
            return Outcome.NEITHER
        return Outcome.STABLE if np.ptp(self.psi) <= LOCKED else Outcome.BREATHER

    @property
    def predicted(self) -> Outcome:
        return _side(self.ratio * INTER, self.beta)

    @property
    def predicted_as_printed(self) -> Outcome:
        """The paper defines ΔK as the square of K11 − K22."""
        return _side((self.ratio * INTER) ** 2, self.beta)

    @property
    def closed_form(self) -> Array:
        """The overall coherence by Eq. 7, from the trace's first phase difference."""
        elapsed = self.trace.times - self.trace.times[0]
        return overall_coherence(self.pair.phase_difference(elapsed, self.psi[0]))


def simulate_pair(beta: float, ratio: float, rng: Generator) -> PairRun:
    """From uniformly random phases, so the populations have to come together by themselves."""
    pair = TwoPopulations.reciprocal(WEAKER, ratio * INTER, INTER, beta)
    start = rng.uniform(0, 2 * np.pi, 2 * POPULATION_SIZE)
    times = np.linspace(DURATION / 2, DURATION, 751)
    phases = integrate(start, np.zeros_like(start), pair.coupling, pair.phase_offset, times)
    return PairRun(beta, ratio, pair, trace_of(times, phases, 2))


def simulate_grid(rng: Generator) -> list[PairRun]:
    return [simulate_pair(beta, ratio, rng) for beta, ratio in product(BETAS, RATIOS)]


def boundary() -> tuple[Array, Array]:
    """Eq. 8 as a curve: β, and ΔK / K_inter."""
    betas = np.linspace(0, 1.5, 151)
    return betas, critical_excess(1.0, betas)


def _side(excess: float, beta: float) -> Outcome:
    return Outcome.BREATHER if abs(excess) > critical_excess(INTER, np.array(beta)) else Outcome.STABLE
