"""MAP-Elites and novelty search from pyribs. Their archives are filled again as the coordinates change."""

import numpy as np
from numpy.random import Generator
from ribs.archives import ArchiveBase, GridArchive, ProximityArchive
from ribs.emitters import GaussianEmitter

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.peers.base import BATCH, EmbeddedPeer
from phasescout.features.protocol import FeatureMap
from phasescout.reducers.pca import PCA
from phasescout.space.space import Space

CELLS = 400
"""About how many cells the grid of MAP-Elites has, whatever its number of axes."""


def draw_seed(rng: Generator) -> int:
    return int(rng.integers(2**32))


def emit(archive: ArchiveBase, step: float, space: Space, count: int, rng: Generator) -> Array:
    """Gaussian steps from members of the archive, clipped to the unit cube."""
    low, high = np.zeros(space.dimensions), np.ones(space.dimensions)
    options = {"lower_bounds": low, "upper_bounds": high, "batch_size": count, "seed": draw_seed(rng)}
    return GaussianEmitter(archive, sigma=step, x0=high / 2, **options).ask()


class MapElites(EmbeddedPeer):
    """Its measures are the leading principal components."""

    def __init__(self, feature_map: FeatureMap, seed_runs: int, step: float, latent_size: int) -> None:
        super().__init__(feature_map, seed_runs, step)
        self.components = PCA(latent_size)

    def breed(self, points: Array, coordinates: Array, space: Space, count: int, rng: Generator) -> Array:
        self.components.fit(coordinates, rng)
        measures = self.components.encode(coordinates)
        axes = measures.shape[1]
        archive = GridArchive(
            solution_dim=space.dimensions,
            dims=[round(CELLS ** (1 / axes))] * axes,
            ranges=np.column_stack([measures.min(axis=0), measures.max(axis=0) + 1e-9]),
            seed=draw_seed(rng),
        )
        # Nothing is optimised, so lots decide which of a cell's runs is its elite.
        archive.add(points, rng.random(len(points)), measures)
        return emit(archive, self.step, space, count, rng)


class NoveltySearch(EmbeddedPeer):
    """A run enters the archive if it lies further than `threshold` from every member."""

    def __init__(self, feature_map: FeatureMap, seed_runs: int, step: float, threshold: float) -> None:
        super().__init__(feature_map, seed_runs, step)
        self.threshold = threshold
        self._due = self._offered = self._width = 0

    def breed(self, points: Array, coordinates: Array, space: Space, count: int, rng: Generator) -> Array:
        runs, width = coordinates.shape
        if runs >= self._due or width != self._width:
            self._due, self._offered, self._width = 2 * runs, 0, width
            self._archive = ProximityArchive(
                solution_dim=space.dimensions,
                measure_dim=width,
                k_neighbors=1,
                novelty_threshold=self.threshold,
                seed=draw_seed(rng),
            )
        while self._offered < runs:
            # Runs offered together are not compared with each other, so the first go in small groups.
            group = slice(self._offered, min(runs, self._offered + np.clip(self._offered // 2, 1, BATCH)))
            self._archive.add(points[group], None, coordinates[group])
            self._offered = group.stop
        return emit(self._archive, self.step, space, count, rng)
