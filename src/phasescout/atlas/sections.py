"""Slices through the parameter space: where they lie, and what is predicted on them."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from scipy.ndimage import maximum_filter, minimum_filter

from phasescout.atlas import outcomes
from phasescout.atlas.findings import Findings
from phasescout.atlas.wording import rounded
from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.space.axes import Axis, Choice, Integer, is_many, value_count
from phasescout.space.space import Space, naming

EXCLUDED = -1
"""The label of a place that the constraint forbids."""
CELLS = {1: 2048, 2: 128}
"""Along each knob at first, by the number of knobs."""
HALVINGS = 2
"""Of the cells in which the prediction changes. They are then narrower than a printed line."""
MOST_COLUMNS, MOST_CHOICES, MOST_SLICES = 4, 6, 24
"""What fits a page."""
NEAR = 0.05
"""Of a knob's range. A run this close to a slice is drawn on it."""


@dataclass(frozen=True)
class Section:
    """A plane or a line, along the knobs `shown`, with a value for each of the others."""

    findings: Findings
    shown: list[str]
    held: dict[str, Any]
    named: list[str]
    """Those of the held knobs whose values make a difference."""
    cells: int | None = None
    """Along each knob at first, if not `CELLS`."""

    @property
    def origin(self) -> Array:
        axes = self.findings.space.axes
        return np.array(
            [axis.encode(self.held[name]) if name in self.held else 0.5 for name, axis in axes.items()]
        )

    @property
    def title(self) -> str:
        return ", ".join(f"{name} = {self.held[name]}" for name in self.named)

    def near_runs(self) -> Array:
        """Their rows."""
        space = self.findings.space
        offsets = np.abs(space.snap(self.findings.points) - self.origin)
        reach = [reach_of(axis) if name in self.named else np.inf for name, axis in space.axes.items()]
        return np.flatnonzero((offsets <= reach).all(axis=1))

    def labels(self) -> Array:
        """A grid with an axis for each knob shown: what `predict` gives at the centre of each cell."""
        return self._grid(lambda points: predicted(self.findings, points))

    def states(self) -> Array:
        """The same for `coexisting`."""
        return self._grid(lambda points: outcomes.counts(self.findings, points))

    def points(self, shares: Array) -> Array:
        """In the unit cube, from shares of the way along each knob that is shown."""
        space, points = self.findings.space, np.tile(self.origin, (len(shares), 1))
        points[:, [space.names.index(name) for name in self.shown]] = shares
        return space.snap(points)

    def _grid(self, answer: Callable[[Array], Array]) -> Array:
        grid = np.zeros([self.cells or CELLS[len(self.shown)]] * len(self.shown), int)
        is_open = np.ones(grid.shape, bool)
        for halving in range(HALVINGS + 1):
            if halving:
                for axis in range(grid.ndim):
                    grid = grid.repeat(2, axis)
                is_open = maximum_filter(grid, 5) > minimum_filter(grid, 5)
            if is_open.any():
                points = self.points((np.argwhere(is_open) + 0.5) / len(grid))
                distinct, which = np.unique(points, axis=0, return_inverse=True)
                grid[is_open] = answer(distinct)[which]
        return grid


def predicted(findings: Findings, points: Array) -> Array:
    labels = findings.predictor.predict(points)
    return np.where(findings.space.allowed(points), labels, EXCLUDED)


def reach_of(axis: Axis) -> float:
    """No other choice is near."""
    return 0.5 / len(axis.values) if isinstance(axis, Choice) else NEAR


def sections(
    findings: Findings, shown: list[str], at: Mapping[str, Any] | None, stepped: int
) -> list[list[Section]]:
    """Rows of slices. Up to `stepped` knobs that matter take several values, unless `at` gives theirs."""
    space = findings.space
    values = _given(space, shown, {} if at is None else at)
    hidden = [name for name in findings.ranked_knobs if name not in shown]
    named = [
        name for name in hidden if name in values or name in findings.knobs_that_matter or space.constraint
    ]
    for name in hidden:
        if name not in values:
            several = [len(each) for each in values.values() if len(each) > 1]
            has_room = len(several) < stepped and math.prod(several) <= MOST_COLUMNS
            shares = steps_of(space.axes[name]) if has_room and name in findings.knobs_that_matter else [0.5]
            values[name] = typical_values(findings, name, shares)
    if (count := math.prod(map(len, values.values()))) > MOST_SLICES:
        raise InputError(
            f"That makes {count} slices, and a figure has room for {MOST_SLICES}. Give `at` fewer values."
        )
    # The first knob with several values changes along a row.
    names = sorted(values, key=lambda name: len(values[name]) == 1)[::-1]
    found = [
        Section(findings, shown, dict(zip(names, each, strict=True)), sorted(named, key=space.names.index))
        for each in product(*(values[name] for name in names))
    ]
    columns = min(len(values[names[-1]]) if names else 1, MOST_COLUMNS)
    return [found[first : first + columns] for first in range(0, len(found), columns)]


def _given(space: Space, shown: list[str], at: Mapping[str, Any]) -> dict[str, list[Any]]:
    if not isinstance(at, Mapping):
        raise InputError(f'`at` is {at!r}. Give a dict such as {{"c": 0.5}} or {{"c": [0.1, 0.9]}}.')
    values = {}
    for name, given in at.items():
        if name not in space.axes or name in shown:
            others = ", ".join(repr(each) for each in space.names if each not in shown)
            remedy = f"Hold some of {others}." if others else "Leave `at` out."
            raise InputError(f"{name!r} is on an axis, or is no varying parameter. {remedy}")
        values[name] = list(given) if is_many(given, space.axes[name]) else [given]
        with naming(name):
            if not values[name]:
                raise InputError("it has no value. Give one or more.")
            for value in values[name]:
                space.axes[name].encode(value)
    return values


def steps_of(axis: Axis, parts: int = 3) -> list[float]:
    """The middle of each part of the range; or each of a few whole numbers, or each of the first choices."""
    if isinstance(axis, Choice) or (isinstance(axis, Integer) and value_count(axis) <= MOST_COLUMNS):
        return [(step + 0.5) / value_count(axis) for step in range(min(value_count(axis), MOST_CHOICES))]
    return [(step + 0.5) / parts for step in range(parts)]


def typical_values(findings: Findings, name: str, shares: list[float]) -> list[Any]:
    """Round values at these shares of a knob's range; under a constraint, of its runs."""
    space, axis, units = findings.space, findings.space.axes[name], np.array(shares)
    if space.constraint and not isinstance(axis, Choice):
        units = np.quantile(space.snap(findings.points)[:, space.names.index(name)], shares, method="nearest")
    return [_rounded(axis, axis.decode(unit)) for unit in np.unique(units).tolist()]


def _rounded(axis: Axis, value: Any) -> Any:
    """To about a hundredth of the range, so that a title gives the very value of its slice."""
    if isinstance(axis, Choice | Integer):
        return value
    return min(max(rounded(axis, value, 1.3), axis.low), axis.high)
