"""The default search: an even budget over the phases found, with probes between them and steady exploration."""

import numpy as np
from numpy.random import Generator

from phasescout.arrays import Array, Arrays
from phasescout.features.protocol import FeatureMap
from phasescout.library import Library, Status
from phasescout.space import Space
from phasescout.strategies.scouting.survey import take_survey


class ScoutStrategy:
    batch = 8

    def __init__(self, feature_map: FeatureMap, seed: int = 0) -> None:
        self.feature_map, self.seed = feature_map, seed

    def propose(self, library: Library, space: Space, count: int, rng: Generator) -> Array:
        if len(library.accepted) < 24:
            return space.sample(count, rng)
        survey = take_survey(
            library, np.flatnonzero(library.status != Status.PENDING)[-1000:], self.feature_map
        )
        weights = (
            (survey.parent + 1e-9) / np.bincount(survey.phase)[survey.phase] * survey.shares[survey.phase]
        )
        parents = rng.choice(survey.points, count, p=weights / weights.sum())
        return np.array([space.draw(rng, np.maximum(p - 0.05, 0), np.minimum(p + 0.05, 1)) for p in parents])

    def state(self) -> Arrays:
        return {}

    def restore(self, state: Arrays) -> None:
        """Nothing is kept between proposals."""
