"""Choose runs one by one. A move draws candidates, and the nearest finished runs predict what they do."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.phases.layout import RESOLUTION, squared_distances
from phasescout.phases.protocol import Kind
from phasescout.space.axes import Choice
from phasescout.space.space import Space
from phasescout.strategies.scouting.outlook import Outlook

CANDIDATES = 32
NEIGHBOURS = 5
SETTLING = 4
"""A step is settled at this many of its crossings. A corner under noise needs runs at them all."""
REMEMBERED = 500
"""A new point keeps its distance from at most this many runs that have no result yet."""


@dataclass(frozen=True)
class Proposal:
    point: Array
    parent: int | None = None
    """The outlook's row of the run whose group it is meant to join."""


@dataclass(frozen=True)
class Forecast:
    """For each candidate, its nearest finished runs and the weight of each."""

    neighbours: Array
    weights: Array
    room: Array
    """The distance to the nearest run, finished or not."""

    def mean(self, values: Array) -> Array:
        return (values[self.neighbours] * self.weights).sum(axis=1)

    def doubt(self, behaviour: Array, phase: Array) -> Array:
        """How much the neighbours differ in behaviour and in phase."""
        around, weights = behaviour[self.neighbours], self.weights
        centre = np.einsum("cnk,cn->ck", around, weights)
        scatter = np.sqrt(np.einsum("cnk,cn->c", (around - centre[:, None]) ** 2, weights))
        return np.minimum(scatter, 0.5) + self.disagreement(phase)

    def disagreement(self, phase: Array) -> Array:
        """The chance that two of the neighbours differ in phase."""
        phases = phase[self.neighbours]
        return 1 - np.einsum(
            "cmn,cm,cn->c", phases[:, :, None] == phases[:, None], self.weights, self.weights
        )


def best_allowed(
    candidates: Array, merits: Array, space: Space, parents: Array | None = None
) -> Proposal | None:
    """The best candidate that the constraint allows, unless none is of any use."""
    for row in np.argsort(-merits):
        if merits[row] > 1e-12 and space.allows(candidates[row]):
            return Proposal(candidates[row], None if parents is None else int(parents[row]))
    return None


def inside_walls(room: Array, candidates: Array, knobs: Array) -> Array:
    """Cap the room at a few times the distance to the walls, or all the emptiest points would lie on them."""
    to_walls = np.minimum(candidates, 1 - candidates)[:, knobs > 0.5].mean(axis=1)
    return np.minimum(room, 4 * to_walls * np.sqrt(knobs @ knobs))


def spread_out(
    taken: Array, space: Space, count: int, rng: Generator, is_wanted: Callable[[Array], Array | bool]
) -> Array:
    """Points far from those taken and from each other, for when nothing is known yet."""
    points = np.concatenate([taken[-REMEMBERED:], np.empty((count, space.dimensions))])
    for row in range(len(points) - count, len(points)):
        candidates = space.snap(rng.random((CANDIDATES, space.dimensions)))
        room = squared_distances(candidates, points[max(0, row - REMEMBERED) : row]).min(
            axis=1, initial=np.inf
        )
        merits = inside_walls(np.sqrt(room), candidates, np.ones(space.dimensions)) * is_wanted(candidates)
        best = best_allowed(candidates, merits, space)
        points[row] = space.snap(space.draw(rng)) if best is None else best.point
    return points[len(points) - count :]


class Planner:
    """The moves. Each gives None if it has nothing to offer."""

    def __init__(self, outlook: Outlook, waiting: Array, space: Space, rng: Generator) -> None:
        """`waiting` holds the points of runs that the outlook does not know."""
        self.outlook, self.knobs, self.space, self.rng = outlook, outlook.knobs, space, rng
        self.known, self.waiting = outlook.points * self.knobs, waiting[-REMEMBERED:] * self.knobs
        self.unordered = np.array([isinstance(axis, Choice) for axis in space.axes.values()])

    @cached_property
    def wanted(self) -> float:
        """The share of the space, where runs succeed, that steering accepts."""
        parent, failed = self.outlook.parent, self.outlook.failed
        if (parent | failed).all():
            return 1.0
        nearest = self.nearest(self.rng.random((4 * CANDIDATES, len(self.knobs))), 1)[0]
        return float((parent[nearest].sum() + 1) / ((~failed[nearest]).sum() + 1))

    def reserve(self, point: Array) -> None:
        self.waiting = np.vstack([self.waiting[-REMEMBERED:], point * self.knobs])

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
        # With more knobs that matter, neighbours differ less in distance, so the weights must fall faster.
        steepness = max(2.0, float(self.knobs @ self.knobs))
        weights = ((distances[:, :1] + 1e-9) / (distances + 1e-9)) ** steepness
        to_waiting = squared_distances(candidates * self.knobs, self.waiting).min(axis=1, initial=np.inf)
        room = np.minimum(distances[:, 0], np.sqrt(to_waiting))
        return Forecast(neighbours, weights / weights.sum(axis=1, keepdims=True), room * (room > 1e-6))

    def scatter(self, centres: Array, lengths: Array) -> Array:
        """Step by about `lengths` in the learned metric: far along idle knobs, little along touchy ones."""
        reach = np.minimum(lengths[:, None] / (self.knobs * np.sqrt(self.knobs @ self.knobs)), 1.0)
        stepped = centres + reach * self.rng.standard_normal(centres.shape)
        points = 1 - np.abs(1 - stepped % 2)  # reflected at the walls
        if self.unordered.any():
            redrawn = self.unordered & (self.rng.random(points.shape) < 0.3 / self.unordered.sum())
            points[redrawn] = self.rng.random(redrawn.sum())
        return self.space.snap(points)

    def draw_parents(self, weights: Array, count: int) -> Array:
        ladder = np.cumsum(weights * self.outlook.parent)
        return np.searchsorted(ladder, ladder[-1] * self.rng.random(count), side="right")

    def explore(self) -> Proposal | None:
        """The emptiest place at which runs are not expected to fail."""
        candidates = self.space.snap(self.rng.random((CANDIDATES, len(self.knobs))))
        forecast = self.forecast(candidates)
        hope = (1.05 - forecast.mean(self.outlook.failed)) ** 2
        return best_allowed(
            candidates, inside_walls(forecast.room, candidates, self.knobs) * hope, self.space
        )

    def probe(self) -> Proposal | None:
        """The widest gap between runs that behave unlike each other, where a narrow phase may hide."""
        outlook = self.outlook
        parents = self.draw_parents(
            np.sqrt(outlook.novelty / np.bincount(outlook.phase)[outlook.phase]), CANDIDATES
        )
        neighbours, distances = self.nearest(outlook.points[parents], 2 * NEIGHBOURS)
        differences = outlook.behaviour[neighbours] - outlook.behaviour[parents, None]
        unlike = np.minimum(np.linalg.norm(differences, axis=2), 1)
        unlike += outlook.phase[neighbours] != outlook.phase[parents, None]
        unlike[outlook.failed[neighbours]] = 0.2
        partners = np.arange(CANDIDATES), (unlike * self.rng.random(unlike.shape)).argmax(axis=1)
        start, end = outlook.points[parents], outlook.points[neighbours[partners]]
        between = start + self.rng.uniform(0.3, 0.7, (CANDIDATES, 1)) * (end - start)
        candidates = self.scatter(between, 0.2 * distances[partners])
        forecast = self.forecast(candidates)
        promise = np.sqrt(forecast.mean(outlook.novelty)) * (1 - forecast.mean(outlook.failed)) ** 2
        merits = forecast.room * forecast.doubt(outlook.behaviour, outlook.phase) * promise
        return best_allowed(candidates, merits, self.space)

    def serve(self, group: int, miss_rate: float, screening: bool) -> Proposal | None:
        """A run that is likely to be of this group, in a new place and a rare variety.

        Steps scale with the spacing of runs around the parent, and shorten if they often miss.
        """
        inside = self.outlook.group == group
        novelty = inside * self.outlook.novelty
        parents = self.draw_parents(novelty, CANDIDATES // 4)
        spacing = self.nearest(self.outlook.points[parents], 4)[1][:, 1:].mean(axis=1)
        parents, spacing = np.repeat(parents, 4), np.repeat(spacing, 4)
        lengths = spacing * 10 ** self.rng.uniform(-1.0, 0.8, CANDIDATES) / 50**miss_rate
        candidates = self.scatter(self.outlook.points[parents], lengths)
        forecast = self.forecast(candidates)
        merits = forecast.mean(inside) ** 2 * np.sqrt(forecast.mean(novelty)) * forecast.room
        return best_allowed(
            candidates, merits if screening else self.rng.random(CANDIDATES), self.space, parents
        )

    def settle(self) -> Proposal | None:
        """Halve a gap across a border that may be only a steep slope, where the runs are closest already."""
        points = self.outlook.points
        for question in self.rng.permutation(len(self.outlook.questions)):
            border = self.outlook.questions[question]
            pairs = border.crossings[: None if border.kind is Kind.CONTINUOUS else SETTLING]
            pairs = pairs[self.outlook.parent[pairs].any(axis=1)]
            gaps = np.linalg.norm(self.known[pairs[:, 0]] - self.known[pairs[:, 1]], axis=1)
            candidates = self.space.snap(points[pairs].mean(axis=1))
            closest = (0.15 if border.kind is Kind.CROSSOVER else 0.7) * RESOLUTION
            is_open = (gaps > closest) & (self.forecast(candidates).room > gaps / 4)
            if proposal := best_allowed(candidates, is_open / (gaps + RESOLUTION), self.space):
                return proposal
        return None
