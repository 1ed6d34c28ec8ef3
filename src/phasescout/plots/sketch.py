"""Sketches of the Kuramoto models: oscillators, their populations and the couplings between them."""

from collections.abc import Callable
from itertools import combinations, permutations
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba
from matplotlib.patches import Circle, FancyArrowPatch

from phasescout.base.arrays import Array
from phasescout.plots.traces import population_colour

INK = "#444444"
CLOCKS = 9
CouplingLabel = Callable[[int, int], str]
"""The label of the pull on population i of population j, both counted from 0."""


def matrix_entry(pulled: int, pulling: int) -> str:
    return f"$K_{{{pulled + 1}{pulling + 1}}}$"


def draw_populations(axes: Axes, populations: int, label: CouplingLabel = matrix_entry) -> None:
    """Populations on a ring, with an arrow for each coupling; past three, plain lines and no labels."""
    first = np.pi if populations == 2 else np.pi / 2
    centres = np.exp(1j * (first - 2 * np.pi * np.arange(populations) / populations))
    radius = np.sin(np.pi / populations) * (0.48 if populations <= 3 else 0.7)
    for population, centre in enumerate(centres):
        _draw_population(axes, centre, radius, population_colour(population), 7 if populations <= 3 else 5)
    if populations > 3:
        _join_all(axes, centres * (1 - radius), INK, 0.35)
        _frame(axes, centres, 1.15 * radius)
        return
    for pulled, pulling in permutations(range(populations), 2):
        _draw_pull(axes, centres[pulling], centres[pulled], radius, label(pulled, pulling))
    outwards = np.full(2, 1j) if populations == 2 else np.array([1j, -1j, -1j])
    for population, (centre, outward) in enumerate(zip(centres, outwards, strict=True)):
        _draw_self_pull(axes, centre, outward, radius, label(population, population))
    _frame(axes, np.r_[centres, centres + 1.6 * radius * outwards], 1.1 * radius)


def draw_uniform(axes: Axes) -> None:
    """Oscillators as clock faces, every pair joined by the same coupling."""
    centres = 1j * np.exp(2j * np.pi * np.arange(CLOCKS) / CLOCKS)
    _join_all(axes, centres, INK, 0.35)
    # Golden-angle steps scatter the hands with no two alike, and with no random numbers.
    hands = np.exp(1j * (0.9 + 0.9 * np.sin(2.4 * np.arange(CLOCKS))))
    for centre, hand in zip(centres, hands, strict=True):
        colour = population_colour(0)
        axes.add_patch(Circle(_xy(centre), 0.22, fc="white", ec=colour, lw=0.9, zorder=3))
        axes.plot(*_xy(centre + np.array([0, 0.22 * hand])), color=colour, lw=0.9, zorder=4)
        axes.plot(*_xy(centre + 0.22 * hand), "o", color=colour, ms=2.6, zorder=4)
    axes.text(0, 0, "$K$", ha="center", va="center", size=9, bbox={"boxstyle": "circle", "fc": "w", "lw": 0})
    _frame(axes, centres, 0.3)


def _draw_population(axes: Axes, centre: complex, radius: float, colour: str, shown: int) -> None:
    axes.add_patch(Circle(_xy(centre), radius, fc=to_rgba(colour, 0.13), ec=colour, lw=0.8))
    members = centre + 0.64j * radius * np.exp(2j * np.pi * np.arange(shown) / shown)
    _join_all(axes, members, colour, 0.5)
    for member in members:
        axes.add_patch(Circle(_xy(member), 0.13 * radius, fc=colour, lw=0, zorder=3))


def _join_all(axes: Axes, points: Array, colour: str, opacity: float) -> None:
    pairs = [(_xy(one), _xy(other)) for one, other in combinations(points, 2)]
    axes.add_collection(LineCollection(pairs, colors=colour, linewidths=0.4, alpha=opacity))


def _draw_pull(axes: Axes, source: complex, target: complex, radius: float, label: str) -> None:
    along = (target - source) / abs(target - source)
    aside = 1j * along
    start, end = source + 1.05 * radius * along, target - 1.05 * radius * along
    _draw_arrow(axes, start + 0.06 * aside, end + 0.06 * aside, "arc3")
    _write(axes, (source + target) / 2 + 0.06 * aside, aside, label)


def _draw_self_pull(axes: Axes, centre: complex, outward: complex, radius: float, label: str) -> None:
    start, end = centre + 1.03 * radius * outward * np.exp([0.42j, -0.42j])
    _draw_arrow(axes, start, end, "arc3,rad=-1.3")
    _write(axes, centre + 1.5 * radius * outward, outward, label)


def _draw_arrow(axes: Axes, start: complex, end: complex, bend: str) -> None:
    head = "-|>,head_length=3,head_width=1.4"
    axes.add_patch(
        FancyArrowPatch(
            _xy(start),
            _xy(end),
            connectionstyle=bend,
            arrowstyle=head,
            color=INK,
            lw=0.7,
            shrinkA=0,
            shrinkB=0,
        )
    )


def _write(axes: Axes, beside: complex, direction: complex, label: str) -> None:
    """The gap is in points, to suit any size of sketch, and wider sideways, as a label is."""
    gap = (10 * direction.real, 6 * direction.imag)
    axes.annotate(label, _xy(beside), gap, textcoords="offset points", ha="center", va="center")


def _frame(axes: Axes, points: Array, margin: float) -> None:
    x, y = _xy(points)
    axes.update_datalim([(x.min() - margin, y.min() - margin), (x.max() + margin, y.max() + margin)])
    axes.margins(0)
    axes.autoscale_view()
    axes.set_aspect("equal", adjustable="datalim")
    axes.set_axis_off()


def _xy(point: Any) -> tuple[Any, Any]:
    """Positions are complex numbers here, because rotating one is a product."""
    return np.real(point), np.imag(point)
