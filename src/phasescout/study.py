"""The search loop: ask for parameters, tell what the system did."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from phasescout.arrays import Array, stream
from phasescout.library import Library
from phasescout.space import Space
from phasescout.strategies.protocol import Strategy


@dataclass(frozen=True)
class Run:
    id: int
    parameters: dict[str, Any]


class Study:
    def __init__(
        self,
        ranges: Mapping[str, Any],
        *,
        observes: Callable[[Array], Array],
        strategy: Strategy,
        seed: int = 0,
        steering: Callable[[Array], float] | None = None,
    ) -> None:
        """`steering` gives the probability that a run with these features is accepted as a parent."""
        self.space = Space(ranges)
        self.library = Library(self.space.dimensions)
        self.feature_map = observes
        self.strategy = strategy
        self.seed = seed
        self.steering = steering

    def ask(self, count: int = 1) -> list[Run]:
        rng = stream(self.seed, "ask", len(self.library))
        points = self.strategy.propose(self.library, self.space, count, rng)
        return [Run(run, self.space.decode(self.library.points[run])) for run in self.library.add(points)]

    def tell(self, run: int, observation: Array) -> None:
        features = self.feature_map(observation)
        accepted = self.steering is None or stream(self.seed, "accept", run).random() < self.steering(features)
        self.library.complete(run, features, accepted)
