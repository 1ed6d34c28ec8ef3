"""The wall between two phases: one surface, or several side by side if its runs are too many for one.

A surface costs the cube of its runs. So runs that lie far inside their phase are left out, and what is
still too much is cut in halves that overlap.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.layout import evenly_spread
from phasescout.phases.surface import Scales, Surface, fit_surface

SKETCH = 80
"""A first surface is fitted to this many runs."""
MOST_RUNS = 320
SURE, DOUBTFUL = 2.5, 1.5
"""Margins. Runs below the first are added while there is room, and those below the second at any cost."""
LATER_ROUNDS = 12
"""A surface that inherits its scales needs fewer."""
OVERLAP = 0.08
"""The share of the runs beyond a cut that a half also sees."""


@dataclass(frozen=True)
class Halves:
    column: int
    cut: float
    below: "Wall"
    above: "Wall"


Wall = Surface | Halves


def spread_rows(places: Array, most: int) -> Array:
    """All rows if there are no more than `most`, or else so many that lie far apart."""
    return np.arange(len(places)) if len(places) <= most else evenly_spread(places, most)


def fit_wall(runs: Array, sides: Array, scales: Scales, rounds: int) -> Wall:
    used = np.zeros(len(runs), bool)
    for side in (np.flatnonzero(sides > 0), np.flatnonzero(sides < 0)):
        most = len(side) if len(runs) <= 2 * SKETCH else SKETCH // 2
        used[side[spread_rows(runs[side] * scales.knobs, most)]] = True
    while True:
        surface = fit_surface(runs[used], sides[used], scales, rounds)
        scales, rest, rounds = surface.scales, np.flatnonzero(~used), min(rounds, LATER_ROUNDS)
        margins = sides[rest] * surface.margin(runs[rest])
        room, doubtful = min(used.sum(), MOST_RUNS - used.sum()), np.count_nonzero(margins < DOUBTFUL)
        if not (room and (margins < SURE).any()) and not doubtful:
            return surface
        # Each doubling of the runs in use settles about half of those in doubt.
        if doubtful and (not room or doubtful * used.sum() > MOST_RUNS**2 / 2):
            used[rest[margins < SURE]] = True
            return _halves(runs, sides, used, scales, rounds)
        used[rest[np.argsort(margins)[: min(room, np.count_nonzero(margins < SURE + 1))]]] = True


def _halves(runs: Array, sides: Array, needed: Array, scales: Scales, rounds: int) -> Wall:
    widths = np.subtract(*np.quantile(runs[needed], [0.75, 0.25], axis=0)) * scales.knobs
    column = int(widths.argmax())
    low, cut, high = np.quantile(runs[needed, column], [0.5 - OVERLAP, 0.5, 0.5 + OVERLAP])
    if high == runs[:, column].max() or low == runs[:, column].min():  # whole numbers or choices
        values = np.unique(runs[:, column])
        if len(values) == 1:  # the runs are made at one place, again and again
            every = slice(None, None, len(runs) // MOST_RUNS + 1)
            return fit_surface(runs[every], sides[every], scales, rounds)
        low = cut = high = values[len(values) // 2 - 1 :][:2].mean()
    parts = runs[:, column] <= high, runs[:, column] >= low
    return Halves(column, cut, *(fit_wall(runs[part], sides[part], scales, rounds) for part in parts))


def surfaces_at(wall: Wall, columns: Array, rows: Array) -> Iterator[tuple[Surface, Array]]:
    """Each surface of the wall, with those of `rows` for which it speaks."""
    if isinstance(wall, Halves):
        is_below = columns[rows, wall.column] <= wall.cut
        yield from surfaces_at(wall.below, columns, rows[is_below])
        yield from surfaces_at(wall.above, columns, rows[~is_below])
    elif len(rows):
        yield wall, rows
