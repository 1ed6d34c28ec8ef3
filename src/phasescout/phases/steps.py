"""Borders at which some view of some feature is a step, narrower than the map's resolution."""

from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.kernels import steps as kernels
from phasescout.phases.layout import Layout
from phasescout.phases.notches import is_a_notch
from phasescout.phases.protocol import Border, Kind
from phasescout.phases.splits import Split, facing
from phasescout.phases.views import Views, thresholds_of

LEAST_CONTRAST = 4.9
"""A step's height over the scatter on its two sides. Noise gives about 2.2, and a straight slope 2.5."""
SMALL_SIDE = 0.045
"""Of the space. Chance offers many more small sides than large ones, so one this small needs twice that."""
RESOLUTION = 0.025
"""Of a knob's range. The middle half of a step is no wider, though a finite run or size rounds every one."""
UNSETTLED = 1.7
"""Until runs lie that close, a step needs this many times the contrast, and no run halfway up."""
ABRUPT = 0.8
SUSPECT = 0.7
"""With this share of the contrast that it needs, a step is worth more runs."""
AMPLE_CONTRAST = 30.0
"""More than this makes a step no more believable."""


def _volumes(sides: Array, layout: Layout) -> tuple[Array, Array]:
    weights = np.column_stack([layout.volumes, layout.volumes * (layout.edges > RESOLUTION)]).astype(
        np.float32
    )
    high = sides.astype(np.float32) @ weights
    both = np.stack([high, weights.sum(axis=0) - high])
    return both[..., 0], both[..., 1].min(axis=0).clip(0)


@dataclass(frozen=True)
class Steps:
    """Some steps, judged. Arrays have a row for each view and a column for each threshold."""

    views: Views
    layout: Layout
    thresholds: Array
    verdicts: Array
    both_volumes: Array
    """Of the side above the threshold, and of the other, along a first axis."""
    inner_volumes: Array
    """Of the smaller side, without what lies beside a border that was found before."""
    side: Array | None = None
    """If the border was given, and is no threshold's."""

    @classmethod
    def at_thresholds(cls, views: Views, layout: Layout) -> "Steps":
        thresholds = thresholds_of(views.values)
        verdicts = kernels.judge_steps(
            views.values,
            views.noise,
            thresholds,
            layout.order,
            layout.distances,
            layout.volumes,
            layout.is_sparse,
        )
        return cls(
            views,
            layout,
            thresholds,
            verdicts,
            *_volumes(views.values[:, None] > thresholds[..., None], layout),
        )

    @classmethod
    def along(cls, side: Array, views: Views, layout: Layout) -> "Steps":
        verdicts = kernels.judge_sides(
            views.values, views.noise, side, layout.order, layout.distances, layout.volumes, layout.is_sparse
        )
        nothing = np.full((len(verdicts), 1), np.nan)
        return cls(
            views,
            layout,
            nothing,
            verdicts[:, None],
            *_volumes(np.tile(side, (len(verdicts), 1, 1)), layout),
            side,
        )

    @property
    def volumes(self) -> Array:
        """Of the smaller side."""
        return self.both_volumes.min(axis=0).clip(0)

    @property
    def is_held(self) -> Array:
        """Whether a side sits at one level, and is large enough for that to mean something."""
        flags = self.verdicts[..., kernels.IS_HELD].astype(int)
        means_something = self.both_volumes >= np.minimum(SMALL_SIDE, self.both_volumes.max(axis=0))
        return (np.stack([flags % 2, flags // 2]) * means_something).any(axis=0)

    @property
    def strength(self) -> Array:
        """The contrast over that which it needs; 0 for a step too low to count."""
        small = np.where(self.is_held, SMALL_SIDE / 5, SMALL_SIDE)
        needed = LEAST_CONTRAST * (1 + small / (self.inner_volumes + SMALL_SIDE / 25))
        needed *= 1 + 0.5 / np.maximum(self.verdicts[..., kernels.PLACES], 1)
        is_high = self.verdicts[..., kernels.RISE] >= self.views.least_rise[:, None]
        return is_high * self.verdicts[..., kernels.CONTRAST] / needed

    @property
    def is_settled(self) -> Array:
        return self.verdicts[..., kernels.WIDTH] <= RESOLUTION

    @property
    def is_abrupt(self) -> Array:
        return self.verdicts[..., kernels.ABRUPT] >= ABRUPT

    @property
    def stands(self) -> Array:
        return np.where(self.is_settled, self.strength >= 1, self.is_abrupt & (self.strength >= UNSETTLED))

    @property
    def is_suspect(self) -> Array:
        return ~self.is_settled & (self.verdicts[..., kernels.ABRUPT] >= 0.5) & (self.strength >= SUSPECT)

    @property
    def merit(self) -> Array:
        """First comes a border that is sharp along all its length, and that has much on either side."""
        contrast = np.maximum(self.verdicts[..., kernels.LOW_CONTRAST], 1)
        coherence = self.verdicts[..., kernels.COHERENCE]
        held = 1 + 2 * self.is_held
        return held * self.volumes.clip(0) ** 0.25 * coherence**2 / (1 / contrast + 1 / AMPLE_CONTRAST)

    def ranked(self, eligible: Array) -> list[tuple[int, int]]:
        rows, columns = np.nonzero(eligible)
        best_first = np.argsort(-self.merit[rows, columns], kind="stable")
        return list(zip(rows[best_first].tolist(), columns[best_first].tolist(), strict=True))

    def split(self, row: int, column: int) -> Split:
        views, threshold = self.views, self.thresholds[row, column]
        side = views.values[row] > threshold if self.side is None else self.side
        kind = Kind.JUMP if np.isnan(views.level[row]) else Kind.CONTINUOUS
        border = Border(
            views.weights[row],
            kind,
            facing(side, self.layout),
            bool(self.is_settled[row, column]),
            debug=self.verdicts[row, column],
        )
        return Split(border, side, views.level[row], views.floor[row], threshold)

    def best(self, eligible: Array) -> Split | None:
        splits = ((row, self.split(row, column)) for row, column in self.ranked(eligible))
        return next(
            (
                split
                for row, split in splits
                if not is_a_notch(split.side, self.views.plain_values(row), self.layout)
            ),
            None,
        )
