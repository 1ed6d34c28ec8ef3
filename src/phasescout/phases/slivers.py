"""A part that only lines a border is that transition's tail, where runs are slow to settle, and no phase."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.coordinates import VAGUE
from phasescout.phases.layout import RESOLUTION
from phasescout.phases.protocol import Border, Kind
from phasescout.phases.splits import Runs

DEPTH = 1.4 * RESOLUTION
"""A sliver's runs lie this near to another part's."""
MOST = 0.85
"""Or this share of them does."""
LARGEST = 0.035
"""Of the space."""
UNSETTLED_DEPTH = 1.6 * RESOLUTION
"""A sliver may be this deep, and of any size, if its runs are plainly slow to settle."""
NOISIER, FEWEST_FEATURES = 3.0, 2
"""They are if so many features are this many times as noisy as deep inside every neighbour."""
QUIET = 0.002
"""In spans. Less noise than this counts as this much."""


def _is_unsettled(part: Array, around: list[Array], depths: Array, runs: Runs) -> bool:
    noise = runs.noise[:, runs.trust >= 1].clip(QUIET, 2 * VAGUE)
    inland = [np.median(noise[each & (depths >= np.median(depths[each]))], axis=0) for each in around]
    is_noisier = np.median(noise[part], axis=0) > NOISIER * np.max(inland, axis=0)
    return bool(is_noisier.sum() >= FEWEST_FEATURES)


def _unlikeness(one: Array, other: Array, runs: Runs) -> float:
    """Of two parts, where they meet."""
    facing = np.flatnonzero(other)[runs.layout.distances[np.ix_(one, other)].argmin(axis=1)]
    change = np.abs(runs.values[one] - runs.values[facing]).clip(max=1)
    weight = runs.trust**2 / (1 + (np.hypot(runs.noise[one], runs.noise[facing]) / VAGUE) ** 2)
    return float((np.median(weight * change, axis=0)).sum() / (np.median(weight, axis=0).sum() + 1e-9))


def find_sliver(labels: Array, runs: Runs, borders: dict[tuple[int, int], Border]) -> tuple[int, int] | None:
    """The part to which the thinnest sliver belongs, and that sliver. A part that jumps all round is none."""
    if len(borders) < 2:
        return None
    depths = runs.layout.across(labels)
    thickness = {part: np.quantile(depths[labels == part], MOST) for part in np.unique(labels).tolist()}
    for part in sorted(thickness, key=thickness.__getitem__):
        around = {sum(pair) - part: border for pair, border in borders.items() if part in pair}
        soft = [other for other, border in around.items() if border.kind is not Kind.JUMP]
        if thickness[part] > UNSETTLED_DEPTH or len(around) < 2 or not soft:
            continue
        is_thin = thickness[part] <= DEPTH and runs.layout.volumes[labels == part].sum() < LARGEST
        if is_thin or _is_unsettled(labels == part, [labels == other for other in around], depths, runs):
            return min(soft, key=lambda other: _unlikeness(labels == part, labels == other, runs)), part
    return None
