"""The paper's search, with a reducer that learns from our coordinates instead of the paper's image."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.peers.base import EmbeddedPeer
from phasescout.features.protocol import FeatureMap
from phasescout.reducers.protocol import Reducer
from phasescout.space.space import Space
from phasescout.strategies.latent_cloud import LatentCloud
from phasescout.strategies.paper import mutate, training_subset

ROUND_RUNS, TRAINING_RUNS = 100, 200
SPARE_COLUMNS = 12
"""Coordinates are added as behaviours turn up, but the VAE's weights carry over and need one width."""


class EmbeddedPaper(EmbeddedPeer):
    def __init__(self, feature_map: FeatureMap, reducer: Reducer, seed_runs: int, step: float) -> None:
        super().__init__(feature_map, seed_runs, step)
        self.reducer = reducer
        self._due = self._trained_width = self._room = 0

    def breed(self, points: Array, coordinates: Array, space: Space, count: int, rng: Generator) -> Array:
        runs, width = coordinates.shape
        self._room = self._room or width + SPARE_COLUMNS
        padded = np.pad(coordinates, ((0, 0), (0, self._room)))[:, : self._room]
        if runs >= self._due or width != self._trained_width:
            self.reducer.fit(padded[training_subset(runs, TRAINING_RUNS, rng)], rng)
            self._due, self._trained_width = runs + max(ROUND_RUNS, runs // 10), width
        cloud = LatentCloud()
        cloud.extend(self.reducer.encode(padded))
        parents = cloud.nearest(cloud.draw_goals(count, rng))
        return np.array([mutate(points[parent], space, self.step, rng) for parent in parents])
