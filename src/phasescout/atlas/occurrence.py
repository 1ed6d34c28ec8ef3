"""Where in the parameter space some runs lie, in numbers and in words."""

from typing import Any

import numpy as np

from phasescout.atlas.findings import Findings
from phasescout.atlas.wording import confines, extent, interval
from phasescout.base.arrays import Array
from phasescout.space.axes import Choice

MOST_KNOBS_NAMED = 4
MOST_STRETCHES = 3


def ranges(findings: Findings, rows: Array) -> dict[str, Any]:
    """For each knob, the lowest and highest value among these runs, or the choices that occur among them."""
    spans: dict[str, Any] = {}
    for (name, axis), units in zip(findings.space.axes.items(), findings.points[rows].T, strict=True):
        if isinstance(axis, Choice):
            cells = np.unique(np.minimum(units * len(axis.values), len(axis.values) - 1).astype(int))
            spans[name] = [axis.values[cell] for cell in cells]
        else:
            spans[name] = (axis.decode(float(units.min())), axis.decode(float(units.max())))
    return spans


def occurrence(findings: Findings, rows: Array, knobs: list[str] | None = None) -> str:
    """Where these runs lie, in those of the `knobs`, by default all that matter, which confine them."""
    if len(rows) == len(findings.ids):
        return "in every run"
    spans, axes = ranges(findings, rows), findings.space.axes
    if len(axes) == 1 and not isinstance(axes[findings.space.names[0]], Choice):
        return _stretches(findings, rows)
    named = knobs or findings.knobs_that_matter or (list(axes) if len(axes) <= MOST_KNOBS_NAMED else [])
    narrow = [name for name in named if confines(axes[name], spans[name])][:MOST_KNOBS_NAMED]
    return ", ".join(extent(name, axes[name], spans[name]) for name in narrow) or "across the ranges"


def _stretches(findings: Findings, rows: Array) -> str:
    """Along a lone knob, a phase can come back in separate windows."""
    ((name, axis),) = findings.space.axes.items()
    places, place_of_run = np.unique(findings.space.snap(findings.points)[:, 0], return_inverse=True)
    occupied = np.unique(place_of_run[rows])

    def words(ends: Array) -> str:
        return interval(axis, [axis.decode(end) for end in ends.tolist()])

    # A gap too narrow for the printed digits would name one place twice.
    gaps = [
        after
        for after in np.flatnonzero(np.diff(occupied) > 1) + 1
        if words(places[occupied[[after - 1, after]]]) != words(places[occupied[[after, after]]])
    ]
    stretches = [places[part[[0, -1]]] for part in np.split(occupied, gaps)]
    if len(stretches) <= MOST_STRETCHES:
        return f"{name} {' and '.join(map(words, stretches))}"
    widest = max(stretches, key=np.ptp)
    return (
        f"{name} {words(places[occupied[[0, -1]]])} in {len(stretches)} stretches, the widest {words(widest)}"
    )
