"""Curiosity search as in Falk et al. (2024), Appendix B: draw a goal, find its nearest run, mutate it."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array, Arrays, nested, stream, subgroup
from phasescout.reducers.protocol import Reducer
from phasescout.space.space import Space
from phasescout.strategies.latent_cloud import LatentCloud
from phasescout.strategies.library import Library

ENCODED_AT_ONCE = 1024
"""Runs. This keeps a reducer's temporary arrays small, whatever the size of the library."""


def mutate(parents: Array, space: Space, reach: float, rng: Generator) -> Array:
    """A child of one parent, or of each of several, at most `reach` away along each axis.

    The clipped box gives the same distribution as the paper's redrawing, which stalls in 100 dimensions.
    """
    low, high = np.maximum(parents - reach, 0.0), np.minimum(parents + reach, 1.0)
    children = low + (high - low) * rng.random(parents.shape)
    if space.constraint is not None:
        for child, start, end in zip(*np.atleast_2d(children, low, high), strict=True):
            if not space.allows(child):
                child[:] = space.draw(rng, start, end)
    return children


def training_subset(runs: int, size: int, rng: Generator) -> Array:
    """Half the most recent runs, half drawn from those before them."""
    if runs <= size:
        return np.arange(runs)
    older = runs - size // 2
    return np.concatenate([rng.choice(older, size - size // 2, replace=False), np.arange(older, runs)])


class PaperStrategy:
    """Samples at random until `seed_runs` are accepted, then retrains after every `round_runs` more.

    `reach` is the largest mutation, as a share of each axis. The paper draws one goal at a time.
    """

    def __init__(
        self,
        reducer: Reducer,
        *,
        seed_runs: int = 200,
        round_runs: int = 100,
        training_runs: int = 200,
        reach: float = 0.1,
        seed: int = 0,
        batch: int = 1,
    ) -> None:
        self.reducer = reducer
        self.seed_runs, self.round_runs, self.training_runs = seed_runs, round_runs, training_runs
        self.reach, self.seed, self.batch = reach, seed, batch
        self.trained_at = 0
        self._cloud = LatentCloud()

    def propose(self, library: Library, space: Space, count: int, rng: Generator) -> Array:
        if len(library.accepted) < self.seed_runs:
            if len(library.accepted) in (0, len(library.good)):
                return space.sample(count, rng)
            # Scores have left too few runs to train on, so each of them is as likely a parent.
            return mutate(library.points[rng.choice(library.accepted, count)], space, self.reach, rng)
        self.update(library)
        parents = library.accepted[self._cloud.nearest(self._cloud.draw_goals(count, rng))]
        return mutate(library.points.take(parents, axis=0), space, self.reach, rng)

    def update(self, library: Library) -> Array:
        """Retrain if a round is complete, and return the latent points of the accepted runs."""
        runs = len(accepted := library.accepted)
        if not self.trained_at or runs >= self.trained_at + self.round_runs:
            rng = stream(self.seed, "train", runs)
            subset = accepted[training_subset(runs, self.training_runs, rng)]
            self.reducer.fit(library.filled(subset), rng)
            self.trained_at, self._cloud = runs, LatentCloud()
        for start in range(len(self._cloud), runs, ENCODED_AT_ONCE):
            new = accepted[start : start + ENCODED_AT_ONCE]
            self._cloud.extend(self.reducer.encode(library.filled(new)))
        return self._cloud.points

    def state(self) -> Arrays:
        if not self.trained_at:
            return {}
        own = {"trained_at": np.array(self.trained_at), "latent": self._cloud.points}
        return own | nested("reducer", self.reducer.state())

    def restore(self, state: Arrays) -> None:
        if not state:
            return
        self.trained_at, self._cloud = int(state["trained_at"]), LatentCloud()
        self._cloud.extend(state["latent"])
        self.reducer.restore(subgroup(state, "reducer"))
