"""Ten populations with free couplings (Fig. 6)."""

from dataclasses import dataclass

from phasescout.systems.free_coupling import FreeCoupling


@dataclass(frozen=True)
class TenPopulation(FreeCoupling):
    population_size: int = 10
    populations = 10
