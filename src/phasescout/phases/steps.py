"""Borders at which some view of some feature is a step, narrower than the map's resolution.

A border is judged at some of its crossings, by a window of runs on either side of each:

- the *rise* is the difference of the two windows' medians;
- the *contrast* is the rise over the scatter within the windows, or over their noise if that is larger;
- the *width* is the shortest way from the lowest quarter of the rise to its highest;
- a crossing is *abrupt* if its own two runs differ by half the rise;
- the *leap* is that difference as a share of the rise, where the runs lie closest.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.kernels import steps as kernels
from phasescout.phases.kernels.neighbours import CLOSEST, crossings
from phasescout.phases.layout import RESOLUTION
from phasescout.phases.notches import is_a_notch
from phasescout.phases.protocol import Kind
from phasescout.phases.splits import Runs, Split
from phasescout.phases.views import GAP_THRESHOLDS, Views, in_the_gap, thresholds_of

LEAST_CONTRAST = 4.9
"""Noise gives about 2.2, and a straight slope 3."""
SMALL_SIDE = 0.045
"""Of the space. Chance offers many more small sides than large ones, so one this small needs twice that."""
HELD_SMALL_SIDE = 0.01
"""The same where a side is held at one level, which chance seldom offers."""
SLIVER = 0.002
"""The volume granted to a side that only lines an earlier border, as the tail of that transition does."""
UNSETTLED = 1.7
"""Until runs lie within the resolution, a step needs this many times the contrast."""
ABRUPT = 0.8
"""It also needs this share of its closest crossings to be abrupt."""
PARTLY_ABRUPT = 0.6
"""Within `UNSETTLED` resolutions this share is enough, and the contrast needed grows with the width."""
COHERENT = 0.7
"""The coherence that a side needs among few knobs, unless a landmark shows it."""
RAGGED = 0.6
"""Then its contrast counts for this much."""
FAVOUR = 1.25
"""A landmark's contrast counts this many times."""
SUSPECT = 0.7
"""With this share of the contrast that it needs, a step is worth more runs."""
SUDDEN = 0.7
"""The least leap of a jump. An order parameter that rises as a root makes about half."""
DEEP = 2.5
"""In the logarithm. Where the low side is not held, a smaller rise may be the floor bending a tail."""
CLIFF = 0.4
"""In spans. A landmark that jumps so far counts that many times again, for its sides may well slope."""
JUMP = 0.45
"""A feature jumps off its level if its closest crossings make this share of its usual distance from it."""
EXACT = 15.0
"""With this contrast a count parts runs even if they lie mixed together, as coexisting attractors do."""
RARE, GROUPED = 0.02, 0.3
"""But any test misreads a few runs. Those that fill less of the space need this coherence."""
AMPLE_CONTRAST = 30.0
"""More than this makes a step no more believable."""


@dataclass(frozen=True)
class Steps:
    """Some steps, judged. Arrays have a row for each view and a column for each way to divide it."""

    runs: Runs
    views: Views
    sides: Array
    """(views, ways, runs)."""
    thresholds: Array
    """NaN where the side was given."""
    verdicts: Array

    @classmethod
    def at_thresholds(cls, runs: Runs, views: Views) -> "Steps":
        thresholds = thresholds_of(views.values)
        sides = views.values[:, None] > thresholds[..., None]
        verdicts = kernels.judge(
            views.values,
            views.noise,
            sides,
            GAP_THRESHOLDS * (views.weights @ runs.trust > 1),
            False,
            runs.layout.neighbours,
        )
        return cls(runs, views, sides, thresholds, verdicts)

    @classmethod
    def along(cls, runs: Runs, views: Views, side: Array) -> "Steps":
        low, high = crossings(side, runs.layout.neighbours).T
        signs = np.where(np.median(views.values[:, high] - views.values[:, low], axis=1) < 0, -1.0, 1.0)
        sides = np.tile(side, (len(signs), 1, 1))
        verdicts = kernels.judge(
            signs[:, None] * views.values,
            views.noise,
            sides,
            np.zeros(len(signs), int),
            True,
            runs.layout.neighbours,
        )
        return cls(runs, views, sides, np.full((len(signs), 1), np.nan), verdicts)

    @cached_property
    def _volumes(self) -> Array:
        """Along the first axis the high side and the low; along the last all of it, and its inner part."""
        layout = self.runs.layout
        weights = np.column_stack([layout.volumes, layout.volumes * (layout.edges > RESOLUTION)])
        high = self.sides.astype(np.float32) @ weights.astype(np.float32)
        return np.stack([high, weights.sum(axis=0) - high]).clip(0)

    @property
    def inner_volume(self) -> Array:
        """Of the smaller side, without what lines a border that was found before."""
        return self._volumes[..., 1].min(axis=0)

    @property
    def contrast(self) -> Array:
        """0 for a step too low to count."""
        is_high = self.verdicts[..., kernels.RISE] >= self.views.least_rise[:, None]
        return is_high * self.verdicts[..., kernels.CONTRAST]

    @property
    def width(self) -> Array:
        return self.verdicts[..., kernels.WIDTH]

    @property
    def trust(self) -> Array:
        """(views, 1)."""
        sizes = np.abs(self.views.weights)
        return (sizes @ self.runs.trust / (sizes.sum(axis=1) + 1e-300))[:, None]

    @cached_property
    def is_held(self) -> Array:
        """Whether a side sits at one level, and is large enough for that to mean something."""
        volumes = self._volumes[..., 0]
        flags = np.moveaxis(self.verdicts[..., [kernels.HIGH_IS_HELD, kernels.LOW_IS_HELD]], -1, 0)
        flags[0] *= np.isnan(self.views.level)[:, None]  # far from its level, a logarithm is always flat
        return (flags * (volumes >= np.minimum(SMALL_SIDE, volumes.max(axis=0)))).any(axis=0)

    @cached_property
    def strength(self) -> Array:
        """The contrast over that which it needs. With a single crossing it needs half as much again."""
        is_count = self.is_held & (self.verdicts[..., kernels.IS_GAPPED] > 0) & (self.trust > 1)
        small = np.where(is_count, SLIVER, np.where(self.is_held, HELD_SMALL_SIDE, SMALL_SIDE))
        needed = LEAST_CONTRAST * (1 + small / (self.inner_volume + SLIVER))
        needed *= 1 + 0.5 / np.maximum(self.verdicts[..., kernels.PLACES], 1)
        is_region = self.verdicts[..., kernels.IS_REGION] > 0
        is_coherent = self.runs.layout.neighbours.is_sparse | (
            self.verdicts[..., kernels.COHERENCE] >= COHERENT
        )
        is_no_fluke = (self.verdicts[..., kernels.COHERENCE] >= GROUPED) | (self.inner_volume >= RARE)
        credit = np.select(
            [
                is_region & is_coherent,
                is_count & (self.contrast >= EXACT) & is_no_fluke,
                is_region & (self.trust > 1),
            ],
            [1.0, 1.0, RAGGED],
        )
        is_shallow = self.verdicts[..., kernels.RISE] < DEEP
        credit *= self.is_held | ~is_shallow | np.isnan(self.views.level)[:, None]
        is_cliff = (
            (self.verdicts[..., kernels.LEAP] >= SUDDEN) & (self.width <= RESOLUTION) & (self.trust > 1)
        )
        is_cliff &= (self.verdicts[..., kernels.RISE] >= CLIFF) & np.isnan(self.views.level)[:, None]
        credit *= np.where(is_cliff, FAVOUR, 1)
        return np.minimum(self.trust, FAVOUR) * credit * self.contrast / needed

    @property
    def stands(self) -> Array:
        abrupt, is_gapped = (
            self.verdicts[..., kernels.ABRUPT] + 1e-6,
            self.verdicts[..., kernels.IS_GAPPED] > 0,
        )
        is_nearly = (self.width <= UNSETTLED * RESOLUTION) & (is_gapped | (abrupt >= PARTLY_ABRUPT))
        needed = np.select(
            [self.width <= RESOLUTION, is_nearly, abrupt >= ABRUPT],
            [1, self.width / RESOLUTION, UNSETTLED],
            np.inf,
        )
        return self.strength >= needed

    @property
    def is_suspect(self) -> Array:
        return (
            (self.width > RESOLUTION)
            & (self.verdicts[..., kernels.ABRUPT] >= 0.5)
            & (self.strength >= SUSPECT)
        )

    @cached_property
    def merit(self) -> Array:
        """Best is a border that is sharp all along, with a level on one side and much room on both."""
        contrast = 1 / (1 / np.maximum(self.verdicts[..., kernels.LOW_CONTRAST], 1) + 1 / AMPLE_CONTRAST)
        coherence = np.maximum(self.verdicts[..., kernels.COHERENCE], 0.8 * (self.trust > 1))
        known = np.abs(self.views.weights) @ self.runs.known / np.abs(self.views.weights).sum(axis=1)
        plainness = (self.trust * coherence * known[:, None] ** 2) ** 2 * (1 + 2 * self.is_held)
        plainness *= 1 + self.verdicts[..., kernels.IS_GAPPED]
        return contrast * plainness * self._volumes[..., 0].min(axis=0) ** 0.25

    def ranked(self, eligible: Array) -> list[tuple[int, int]]:
        rows, columns = np.nonzero(eligible)
        best_first = np.argsort(-self.merit[rows, columns], kind="stable")
        return list(zip(rows[best_first].tolist(), columns[best_first].tolist(), strict=True))

    def split(self, row: int, column: int) -> Split:
        views, plain = self.views, self.views.plain_values(row)
        side, threshold = self.sides[row, column], self.thresholds[row, column]
        if not np.isnan(views.level[row] + threshold):
            threshold = np.log(in_the_gap(plain, np.exp(threshold)))
            side = views.values[row] > threshold
        pairs = crossings(side, self.runs.layout.neighbours)[:CLOSEST]
        low, high = plain[pairs.T]
        height = np.median(plain[side]) - np.median(plain[~side])
        is_jump = np.quantile(np.sign(height) * (high - low), 0.25) >= JUMP * abs(height)
        kind = Kind.JUMP if is_jump or np.isnan(views.level[row]) else Kind.CONTINUOUS
        # With no run in the gap between the sides' values, the closest crossing alone shows how narrow it is.
        is_gapped = self.verdicts[row, column, kernels.IS_GAPPED]
        width = min(self.width[row, column], self.runs.layout.distances[*pairs[0]] if is_gapped else np.inf)
        border = self.runs.border(side, views.weights[row], kind, width <= RESOLUTION)
        return Split(border, side, views.level[row], views.floor[row], threshold)

    def is_a_notch(self, row: int, column: int) -> bool:
        return is_a_notch(self.sides[row, column], self.views.plain_values(row), self.runs.layout)

    def is_a_dip(self, row: int, column: int) -> bool:
        """Any slope passes through a level. Runs that sit on it in one spot do not show that it is held."""
        spot = self.runs.layout.places[~self.sides[row, column]]
        return not np.isnan(self.views.level[row]) and bool(np.ptp(spot, axis=0).max() < RESOLUTION)

    def best(self, eligible: Array) -> Split | None:
        for row, column in self.ranked(eligible):
            if not self.is_a_notch(row, column) and not self.is_a_dip(row, column):
                return self.split(row, column)
        return None
