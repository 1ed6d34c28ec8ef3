"""The phase at parameters that were not run.

Each two phases have a wall of their own, which stays smooth where a phase has corners or is a thin band.
At a point, the phases with the nearest runs meet in turn, and the wall between them says which goes on.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.random import Generator
from scipy.special import log_ndtr, softmax

from phasescout.base.arrays import Array
from phasescout.base.threads import one_thread
from phasescout.phases.choices import choice_columns
from phasescout.phases.layout import evenly_spread
from phasescout.phases.screening import MOST_KNOBS, knob_lengths
from phasescout.phases.surface import Scales, Surface
from phasescout.phases.walls import Wall, fit_wall, spread_rows, surfaces_at

CONTENDERS, ROUNDS = 5, 24
HASTY_CONTENDERS, HASTY_ROUNDS = 3, 12
"""For a search, which fits its walls again and again."""
LANDMARKS = 150
"""The distance to a phase is that to the nearest of this many of its runs."""
AT_ONCE = 256
"""Points whose distances to a surface's runs, or to a phase's landmarks, stay in the processor's cache."""
MOST_POINTS, MOST_CELLS = 16_384, 4_000_000
"""Points in one contest, and points times columns. They bound its memory."""
IDLE = 0.002
"""A knob whose range is shorter than this in distances between runs gets no column."""
MOST_COLUMNS = 128
"""For one knob's choices. Beyond that, each has too few runs to learn a length of its own."""
CHOICE_LENGTH = 0.5
"""Two choices then lie 0.7 of a range apart."""
TRIALS = 1000
"""The points at which the knobs' importance is tested."""
JOLT = 0.03
"""Of a knob's range. Runs crowd at boundaries, where the least knob would seem decisive."""

Reading = Callable[[Surface, Array], Array]


def _remoteness(places: Array, landmarks: Array) -> Array:
    """The squared distance to the nearest landmark, less each place's own square, which decides nothing."""
    factors = np.column_stack([-2 * landmarks, (landmarks**2).sum(axis=1)])
    extended, least = np.vstack([places.T, np.ones(len(places))]), np.empty(len(places))
    for start in range(0, len(places), AT_ONCE):
        part = slice(start, start + AT_ONCE)
        least[part] = (factors @ extended[:, part]).min(axis=0)
    return least


class Predictor:
    """Points lie in the unit cube. Labels count from 0, and failure is a label like any other."""

    @one_thread()
    def __init__(
        self, points: Array, labels: Array, choices: Sequence[int], rng: Generator, hasty: bool = False
    ) -> None:
        """`choices` gives the number of values of each categorical knob, and 0 for a knob with an order."""
        self.points, self.labels, self.choices = points, labels, np.array(choices)
        self.label_count = int(labels.max()) + 1
        self._contenders, self._rounds = (HASTY_CONTENDERS, HASTY_ROUNDS) if hasty else (CONTENDERS, ROUNDS)
        self._seed = int(rng.integers(2**63))
        owners = np.repeat(np.arange(len(choices)), np.clip(choices, 1, MOST_COLUMNS))
        self.knobs = knob_lengths(self._columns(points, np.arange(len(choices))), owners, labels)
        """The length of each knob's range in distances between runs."""
        self._active = np.flatnonzero(self.knobs >= IDLE)
        self.lengths = self.knobs[owners[np.isin(owners, self._active)]]
        self._runs = self.columns(points)
        self._present = np.unique(labels)
        members = [self._runs[labels == label] * self.lengths for label in self._present]
        self._landmarks = [each[spread_rows(each, LANDMARKS)] for each in members]
        self._walls: dict[tuple[int, int], Wall] = {}

    def predict(self, points: Array) -> Array:
        """The likeliest label at each point."""
        return np.concatenate([self.contest(self.columns(part))[0] for part in self._parts(points)])

    def probabilities(self, points: Array) -> Array:
        """(points, labels): what a run there would show, for all that is known."""
        return self._chances(points, Surface.margin)

    def frequencies(self, points: Array) -> Array:
        """The same if the walls are just right. Only chance is left, and without it they are 0 or 1."""
        return self._chances(points, lambda surface, at: surface.height(at) / np.sqrt(surface.scales.blur))

    @cached_property
    def importance(self) -> Array:
        """For each knob, the share of the labels' variance that is lost when its values are shuffled."""
        rng, importance = np.random.default_rng(self._seed), np.zeros(len(self.knobs))
        spread = evenly_spread(self._runs * self.lengths, min(TRIALS, len(self.labels) // 2 + 1))
        points = self.points[np.resize(spread, TRIALS)]
        points = np.clip(points + JOLT * (self.choices == 0) * rng.standard_normal(points.shape), 0, 1)
        chances = self.probabilities(points)
        means = chances.mean(axis=0)
        for knob in np.argsort(-self.knobs, kind="stable")[:MOST_KNOBS]:
            shuffled = points.copy()
            shuffled[:, knob] = rng.permutation(points[:, knob])
            lost = ((chances - self.probabilities(shuffled)) ** 2).mean(axis=0) / 2
            importance[knob] = np.mean((lost / (means * (1 - means) + 1 / TRIALS))[self._present])
        return importance.clip(0, 1)

    def columns(self, points: Array) -> Array:
        """The coordinates in which the walls lie."""
        return self._columns(points, self._active)

    def _columns(self, points: Array, knobs: Array) -> Array:
        if not self.choices[knobs].any():
            return points.take(knobs, axis=1) - 0.5
        return np.column_stack(
            [
                CHOICE_LENGTH * choice_columns(points[:, knob], count, MOST_COLUMNS)
                if count
                else points[:, knob] - 0.5
                for knob, count in zip(knobs, self.choices[knobs].tolist(), strict=True)
            ]
        )

    @one_thread()
    def contest(self, columns: Array) -> tuple[Array, Array]:
        """The winner at each point, and (contenders, points) labels that took part."""
        distances = [_remoteness(columns * self.lengths, each) for each in self._landmarks]
        contenders = self._present[np.argsort(distances, axis=0)[: self._contenders]]
        winners = contenders[0]
        for rivals in contenders[1:]:
            winners = np.where(self.read(Surface.height, columns, winners, rivals) >= 0, winners, rivals)
        return winners, contenders

    def surfaces(self, columns: Array, first: Array, second: Array) -> Iterator[tuple[Surface, Array]]:
        """The surfaces between two labels for each point, each with its rows. The lower label lies above."""
        pairs = np.minimum(first, second) * self.label_count + np.maximum(first, second)
        for pair in np.unique(pairs[first != second]).tolist():
            wall = self._wall(*divmod(pair, self.label_count))
            yield from surfaces_at(wall, columns, np.flatnonzero(pairs == pair))

    @one_thread()
    def read(self, reading: Reading, columns: Array, first: Array, second: Array) -> Array:
        """A signed reading of those surfaces, positive where `first` prevails; 0 where the labels are one."""
        values = np.zeros(len(columns))
        for surface, rows in self.surfaces(columns, first, second):
            for start in range(0, len(rows), AT_ONCE):
                part = rows[start : start + AT_ONCE]
                values[part] = reading(surface, columns[part])
        return values * np.sign(second - first)

    def _parts(self, points: Array) -> list[Array]:
        return np.array_split(points, len(points) // min(MOST_POINTS, MOST_CELLS // len(self.lengths)) + 1)

    def _chances(self, points: Array, margin: Reading) -> Array:
        return np.concatenate([self._chances_of_few(part, margin) for part in self._parts(points)])

    def _chances_of_few(self, points: Array, margin: Reading) -> Array:
        """Each contender's odds are those against the winner."""
        columns = self.columns(points)
        winners, contenders = self.contest(columns)
        log_odds = np.full((len(points), self.label_count), -np.inf)
        for rivals in contenders:
            # Where three walls do not quite meet, a rival may beat the winner, which must stay the likeliest.
            margins = np.maximum(self.read(margin, columns, winners, rivals), 1e-9 * (rivals != winners))
            log_odds[np.arange(len(points)), rivals] = log_ndtr(-margins) - log_ndtr(margins)
        return softmax(log_odds, axis=1)

    def _wall(self, lower: int, higher: int) -> Wall:
        if (lower, higher) not in self._walls:
            rows = np.isin(self.labels, (lower, higher))
            sides, scales = np.where(self.labels[rows] == lower, 1, -1), Scales.expected(self.lengths)
            self._walls[lower, higher] = fit_wall(self._runs[rows], sides, scales, self._rounds)
        return self._walls[lower, higher]
