"""The limit: a search that is told the true phase of each of its runs."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.peers.base import Peer
from phasescout.space.space import Space
from phasescout.strategies.library import Library

SEED_RUNS = 16
GLOBAL_SHARE = 0.1
BOUNDARY_SHARE = 0.1
STEPS = (0.002, 0.05)
"""The range of a step's standard deviation, which is drawn evenly in its logarithm."""


class Limit(Peer):
    """It fills up the phase with the fewest runs, and spends a fifth of its runs looking for more phases."""

    batch = 4

    def propose(self, library: Library, space: Space, count: int, rng: Generator) -> Array:
        if len(library) < SEED_RUNS:
            return space.sample(count, rng)
        phases = library.features[:, 0].astype(int)
        return np.array([self._choose(library.points, phases, space, rng) for _ in range(count)])

    def _choose(self, points: Array, phases: Array, space: Space, rng: Generator) -> Array:
        counts = np.bincount(phases)
        found = np.flatnonzero(counts)
        rarest = found[(counts[found] + rng.random(len(found))).argmin()]
        lot = rng.random()
        # Random runs fill up the widest phase as well as steps do, and may find something new.
        if lot < GLOBAL_SHARE or rarest == np.bincount(phases[:SEED_RUNS]).argmax():
            return space.draw(rng)
        if lot < GLOBAL_SHARE + BOUNDARY_SHARE:
            run = rng.choice(np.flatnonzero(phases == rng.choice(found)))
            others = points[phases != phases[run]]
            return (points[run] + others[np.linalg.norm(others - points[run], axis=1).argmin()]) / 2
        parent = points[rng.choice(np.flatnonzero(phases == rarest))]
        return np.clip(rng.normal(parent, np.exp(rng.uniform(*np.log(STEPS)))), 0, 1)
