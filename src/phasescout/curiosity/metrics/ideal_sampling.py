"""How far a search is from sampling a model's known phases equally (Appendix E.1)."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import shapely
from scipy.special import kl_div

from phasescout.base.arrays import Array

INCOHERENT_BELOW, SYNCHRONISED_ABOVE = 0.13, 0.34
"""The couplings that bound the uniform model's three regimes."""
STABLE_CHIMERA = ((0.0, 0.0), (0.0, 0.2679), (0.2239, 0.3372))
BREATHING_CHIMERA = ((0.0, 0.2679), (0.2239, 0.3372), (0.0, 0.5))
"""Triangles in (β, A), after Abrams et al. (2008)."""

Parameters = Mapping[str, Array]


@dataclass(frozen=True)
class KnownPhases:
    names: tuple[str, ...]
    locate: Callable[[Parameters], Array]
    """For each run, the index in `names` of the phase that its parameters lie in."""

    def shares(self, parameters: Parameters) -> Array:
        phases = self.locate(parameters)
        return np.bincount(phases, minlength=len(self.names)) / len(phases)


def _uniform_regime(parameters: Parameters) -> Array:
    coupling = parameters["K"]
    return np.select([coupling < INCOHERENT_BELOW, coupling > SYNCHRONISED_ABOVE], [0, 2], 1)


def _chimera_region(parameters: Parameters) -> Array:
    inside = [
        shapely.intersects_xy(shapely.Polygon(corners), parameters["beta"], parameters["A"])
        for corners in (STABLE_CHIMERA, BREATHING_CHIMERA)
    ]
    return np.select(inside, [0, 1], 2)


KNOWN_PHASES = {
    "uniform": KnownPhases(("incoherent", "intermediate", "synchronised"), _uniform_regime),
    "chimera": KnownPhases(("stable", "breathing", "synchronised"), _chimera_region),
}


def divergence_from_ideal(shares: Array) -> float:
    """D(sampled ‖ equal shares), in nats: 0 at best, and the log of the number of phases at worst."""
    return float(kl_div(shares, 1 / len(shares)).sum())
