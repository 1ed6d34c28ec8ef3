"""Three populations with free couplings (Fig. 4)."""

from dataclasses import dataclass

from phasescout.systems.free_coupling import FreeCoupling


@dataclass(frozen=True)
class ThreePopulation(FreeCoupling):
    population_size: int = 10
    populations = 3
