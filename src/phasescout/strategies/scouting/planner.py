"""Choose runs one by one. Each move draws candidates, and the nearest finished runs predict what they will do."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from phasescout.arrays import Array
from phasescout.axes import Choice
from phasescout.phases.gaps import squared_distances
from phasescout.space import Space
from phasescout.strategies.scouting.survey import Survey

CANDIDATES = 32
NEIGHBOURS = 5
NO_PARENT = -1
from phasescout.strategies.scouting.survey import T
T.update(greed=2.0, room=0.5, nov=1.0, pn=0.5, lo=-1.0, hi=0.8, pnov=0.5, screen=1)


@dataclass(frozen=True)
class Forecast:
    """For each candidate, its nearest finished runs and the weight of each."""

    neighbours: Array
    weights: Array
    room: Array
    """The distance to the nearest run, finished or not."""

    def mean(self, values: Array) -> Array:
        return (values[self.neighbours] * self.weights).sum(axis=1)


def fold(points: Array) -> Array:
    """Reflect at the walls of the unit cube."""
    return 1 - np.abs(1 - points % 2)


def first_allowed(candidates: Array, scores: Array, space: Space) -> int | None:
    """The best candidate that the constraint allows, if it is of any use."""
    ranked = (int(row) for row in np.argsort(-scores) if scores[row] > 0)
    return next((row for row in ranked if space.allows(candidates[row])), None)


def emptiest(taken: Array, space: Space, rng: Generator) -> Array:
    """A point far from those taken, for when nothing is known yet."""
    candidates = space.snap(rng.random((CANDIDATES, space.dimensions)))
    room = np.sqrt(squared_distances(candidates, taken).min(axis=1, initial=1.0))
    best = first_allowed(candidates, inside_walls(room, candidates, np.ones(space.dimensions)), space)
    return space.draw(rng) if best is None else candidates[best]


def inside_walls(room: Array, candidates: Array, knobs: Array) -> Array:
    """Cap the room at a few times the distance to the wall, or all the emptiest points would lie on it."""
    to_wall = np.minimum(candidates, 1 - candidates)[:, knobs > 0.5].mean(axis=1)
    return np.minimum(room, 4 * to_wall * np.sqrt(knobs @ knobs))


class Planner:
    """Each move returns a point and the survey's row of its parent, or None if it has nothing to offer."""

    def __init__(self, survey: Survey, waiting: Array, space: Space, rng: Generator) -> None:
        """`waiting` holds the points of runs that the survey does not know."""
        self.survey, self.knobs, self.space, self.rng = survey, survey.knobs, space, rng
        self.known, self.waiting = survey.points * self.knobs, waiting * self.knobs
        self.unordered = np.array([isinstance(axis, Choice) for axis in space.axes.values()])

    def reserve(self, point: Array) -> None:
        self.waiting = np.vstack([self.waiting, point * self.knobs])

    def nearest(self, points: Array, count: int) -> tuple[Array, Array]:
        """The rows of the nearest finished runs, nearest first, and their distances."""
        distances = squared_distances(points * self.knobs, self.known)
        rows, found, lengths = np.arange(len(points)), [], []
        for _ in range(min(count, len(self.known))):
            found.append(distances.argmin(axis=1))
            lengths.append(distances[rows, found[-1]])
            distances[rows, found[-1]] = np.inf
        return np.transpose(found), np.sqrt(np.transpose(lengths))

    def forecast(self, candidates: Array) -> Forecast:
        neighbours, distances = self.nearest(candidates, NEIGHBOURS)
        weights = ((distances[:, :1] + 1e-9) / (distances + 1e-9)) ** max(2.0, self.knobs @ self.knobs)
        to_waiting = squared_distances(candidates * self.knobs, self.waiting).min(axis=1, initial=np.inf)
        room = np.minimum(distances[:, 0], np.sqrt(to_waiting))
        return Forecast(neighbours, weights / weights.sum(axis=1, keepdims=True), room * (room > 1e-6))

    def scatter(self, centres: Array, lengths: Array) -> Array:
        """Step by about `lengths` in the learned metric: far along idle knobs, little along touchy ones."""
        share = lengths[:, None] / (self.knobs * np.sqrt(self.knobs @ self.knobs))
        points = fold(centres + np.minimum(share, 1.0) * self.rng.standard_normal(centres.shape))
        if self.unordered.any():
            redrawn = self.unordered & (self.rng.random(points.shape) < 0.3 / self.unordered.sum())
            points[redrawn] = self.rng.random(redrawn.sum())
        return self.space.snap(points)

    def draw_parents(self, weights: Array, count: int) -> Array:
        ladder = np.cumsum(weights * self.survey.parent)
        return np.searchsorted(ladder, ladder[-1] * self.rng.random(count), side="right")

    def pick(self, candidates: Array, scores: Array, parents: Array | None = None) -> tuple[Array, int] | None:
        best = first_allowed(candidates, scores, self.space)
        if best is None:
            return None
        return candidates[best], NO_PARENT if parents is None else int(parents[best])

    def explore(self) -> tuple[Array, int] | None:
        """The emptiest place at which runs are not expected to fail."""
        candidates = self.space.snap(self.rng.random((CANDIDATES, len(self.knobs))))
        forecast = self.forecast(candidates)
        hope = (1.05 - forecast.mean(self.survey.failed)) ** 2
        return self.pick(candidates, inside_walls(forecast.room, candidates, self.knobs) * hope)

    def probe(self) -> tuple[Array, int] | None:
        """The widest gap between runs that behave unlike each other, where a narrow phase may hide."""
        survey = self.survey
        rarity = 1 / np.bincount(survey.phase)[survey.phase]
        parents = self.draw_parents(np.sqrt(rarity) * survey.novelty ** T["pnov"], CANDIDATES)
        neighbours, distances = self.nearest(survey.points[parents], 2 * NEIGHBOURS)
        unlike = np.minimum(np.linalg.norm(survey.behaviour[neighbours] - survey.behaviour[parents, None], axis=2), 1)
        unlike += survey.phase[neighbours] != survey.phase[parents, None]
        unlike[survey.failed[neighbours]] = 0.2
        rows, partner = np.arange(CANDIDATES), (unlike * self.rng.random(unlike.shape)).argmax(axis=1)
        start, end = survey.points[parents], survey.points[neighbours[rows, partner]]
        between = start + self.rng.uniform(0.3, 0.7, (CANDIDATES, 1)) * (end - start)
        candidates = self.scatter(between, 0.2 * distances[rows, partner])
        forecast = self.forecast(candidates)
        around = survey.behaviour[forecast.neighbours]
        centre = (around * forecast.weights[..., None]).sum(axis=1, keepdims=True)
        doubt = np.sqrt((((around - centre) ** 2).sum(axis=2) * forecast.weights).sum(axis=1))
        phases = survey.phase[forecast.neighbours]
        agree = ((phases[:, :, None] == phases[:, None]) * forecast.weights[:, None]).sum(axis=2)
        doubt = np.minimum(doubt, 0.5) + 1 - (agree * forecast.weights).sum(axis=1)
        promise = forecast.mean(survey.novelty) ** T["pn"] * (1 - forecast.mean(survey.failed)) ** 2
        return self.pick(candidates, forecast.room * doubt * promise)

    def serve(self, phase: int) -> tuple[Array, int] | None:
        """A run that is likely to show this phase, in a new place and a rare variety."""
        survey = self.survey
        inside = survey.phase == phase
        parents = self.draw_parents(inside * survey.novelty ** T["nov"], CANDIDATES // 4)
        spacing = self.nearest(survey.points[parents], 4)[1][:, 1:].mean(axis=1)
        parents, spacing = np.repeat(parents, 4), np.repeat(spacing, 4)
        candidates = self.scatter(survey.points[parents], spacing * 10 ** self.rng.uniform(T["lo"], T["hi"], CANDIDATES))
        forecast = self.forecast(candidates)
        promise = forecast.mean(inside) ** T["greed"] * forecast.mean(inside * survey.novelty) ** T["pn"]
        return self.pick(candidates, (promise * forecast.room ** T["room"]) ** T["screen"], parents)
