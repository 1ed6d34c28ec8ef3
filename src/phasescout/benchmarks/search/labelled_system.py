"""A benchmark system set up for searches: parameters in, features and the true phase out."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from phasescout.base.arrays import Array, stream
from phasescout.benchmarks.search.lookup import Lookup
from phasescout.benchmarks.search.problem import Parameters, problem
from phasescout.features.table import feature_map


@dataclass(frozen=True)
class Outcome:
    features: Array
    phase: int
    behaviour: int = 0


class LabelledSystem:
    def __init__(self, system: str, table: str | Path | None = None) -> None:
        """Without a `table`, every run is simulated at its exact parameters."""
        self.problem = problem(system)
        self.feature_map = feature_map(self.problem.observes)
        self.lookup = Lookup(self.problem, table) if table else None
        self.known_features: dict[int, Array] = {}

    @property
    def present(self) -> Array:
        """The phases that a search can find."""
        return np.unique(self.lookup.phases) if self.lookup else np.arange(len(self.problem.phases))

    def run(self, parameters: Parameters, seed: int, reveal: bool = False) -> Outcome:
        """With `reveal`, the true phase takes the place of the features."""
        if self.lookup:
            cell = self.lookup.grid.cell(parameters)
            phase = self.lookup.phases[cell]
            if not reveal and cell not in self.known_features:
                self.known_features[cell] = self.feature_map(self.lookup.observation(cell))
            return Outcome(np.array([float(phase)]) if reveal else self.known_features[cell], phase)
        # As in the paper, all runs of one search start from the same state.
        observation = self.problem.simulate(parameters, stream(seed, "start"))
        phase = self.problem.phases.index(self.problem.label(parameters, observation))
        behaviour = self.problem.behaviour(observation) if self.problem.behaviour else 0
        return Outcome(
            np.array([float(phase)]) if reveal else self.feature_map(observation), phase, behaviour
        )
