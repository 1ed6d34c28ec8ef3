"""Whether some runs have a border among them."""

from dataclasses import dataclass, field, replace

import numpy as np

from phasescout.phases.bands import find_band
from phasescout.phases.combinations import slow_sums
from phasescout.phases.kernels.steps import FEWEST_RUNS
from phasescout.phases.kinks import find_kink
from phasescout.phases.layout import RESOLUTION
from phasescout.phases.onsets import find_onset
from phasescout.phases.signs import opposed
from phasescout.phases.splits import Runs, Split
from phasescout.phases.steps import Steps
from phasescout.phases.trends import detrended
from phasescout.phases.views import single_features, views_of

EDGE = 0.07
"""Of the space. A polynomial trend can go astray over this much at an edge, which then looks like a jump."""
MARGIN = 2 * RESOLUTION
"""Corners are not sought this near to an earlier border, where a feature may be as steep as it likes."""
FEWEST_INNER = 40
"""Fewer runs cannot tell a corner from a bend."""
LEARNED = 1.5
"""A sum is chosen for its low noise, which flatters any bend in it. It needs this many times the contrast."""


@dataclass(frozen=True, eq=False)
class Decision:
    split: Split | None = None
    is_step: bool = True
    """Whether the border shows in some feature as it is, wherever the two sides touch."""
    suspects: list[Split] = field(default_factory=list)


def decide(runs: Runs) -> Decision:
    """Look for the plainest kind of border first. If none stands, say which might with more runs."""
    if len(runs.rows) < 2 * FEWEST_RUNS:
        return Decision()

    single = Steps.at_thresholds(runs, views_of(single_features(runs), runs))
    if split := single.best(single.stands):
        return Decision(split)
    if split := opposed(runs):
        return Decision(split, is_step=False)
    summed = Steps.at_thresholds(runs, views_of(slow_sums(runs), runs).plain())
    if split := summed.best(summed.stands & (summed.strength >= LEARNED)):
        return Decision(split)
    flat, weights = detrended(runs)
    levelled = Steps.at_thresholds(flat, views_of(weights, flat).plain())
    smaller = np.minimum(levelled.sides.sum(axis=2), (~levelled.sides).sum(axis=2))
    if split := levelled.best(
        levelled.stands & (levelled.inner_volume >= EDGE) & (smaller > 2 * FEWEST_RUNS)
    ):
        return Decision(replace(split, threshold=np.nan), is_step=False)
    band, possible_band = find_band(single, runs)
    if band:
        return Decision(band, is_step=False)
    corner, possible_corners = find_corner(runs)
    if corner:
        return Decision(corner, is_step=False)
    possible = [steps.best(steps.is_suspect) for steps in (single, summed, levelled)]
    return Decision(suspects=[each for each in (*possible, possible_band, *possible_corners) if each])


def find_corner(runs: Runs) -> tuple[Split | None, list[Split]]:
    """An onset or a kink that stands; or else those that might."""
    is_inner, suspects = runs.layout.edges > MARGIN, []
    if is_inner.sum() < FEWEST_INNER:
        return None, []
    inner, nearest = runs.among(is_inner), runs.layout.distances[:, is_inner].argmin(axis=1)
    for find in (find_onset, find_kink):
        if found := find(inner):
            side, is_settled = found.side[nearest], found.border.is_settled
            split = Split(runs.border(side, found.border.weights, found.border.kind, is_settled), side)
            if is_settled:
                return split, []
            suspects.append(split)
    return None, suspects
