"""The finder: split the runs at the best border that stands, go on within each side, and then mend."""

from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases import mirrors
from phasescout.phases.bands import find_band
from phasescout.phases.combinations import slow_sums
from phasescout.phases.coordinates import in_spans
from phasescout.phases.kernels.steps import FEWEST_RUNS
from phasescout.phases.kinks import find_kink
from phasescout.phases.layout import Layout, evenly_spread
from phasescout.phases.protocol import Border, Partition
from phasescout.phases.slivers import find_sliver
from phasescout.phases.splits import Runs, Split
from phasescout.phases.steps import Steps
from phasescout.phases.trends import detrended
from phasescout.phases.views import single_features, views_of

SAMPLE = 1000
"""Borders are sought among at most this many runs, and then applied to the rest."""
TOUCHING = 4
"""Two parts touch if a run of one has the other among this many nearest."""
SEAMLESS = 3.2
"""Two parts that touch are joined again if no view has this much contrast between them."""
LOG = []


@dataclass(frozen=True)
class Decision:
    split: Split | None = None
    is_step: bool = True
    suspects: list[Split] = field(default_factory=list)


def decide(runs: Runs) -> Decision:
    """Look for the plainest kind of border first. If none stands, say which might with more runs."""
    if len(runs.rows) < 2 * FEWEST_RUNS:
        return Decision()

    single = Steps.at_thresholds(runs, views_of(single_features(runs), runs))
    if split := single.best(single.stands):
        return Decision(split)
    summed = Steps.at_thresholds(runs, views_of(slow_sums(runs), runs))
    if split := summed.best(summed.stands):
        return Decision(split)
    flat, weights = detrended(runs)
    levelled = Steps.at_thresholds(flat, views_of(weights, flat).plain())
    if split := levelled.best(levelled.stands):
        return Decision(replace(split, threshold=np.nan), is_step=False)
    band, possible_band = find_band(single, runs)
    if band:
        return Decision(band, is_step=False)
    kink, possible_kink = find_kink(runs)
    if kink:
        return Decision(kink, is_step=False)
    possible = [steps.best(steps.is_suspect) for steps in (single, summed, levelled)]
    return Decision(suspects=[each for each in (*possible, possible_band, possible_kink) if each])


def touching(labels: Array, layout: Layout) -> list[tuple[int, int]]:
    """The pairs with the longest seam first."""
    near = labels[layout.order[:, 1 : TOUCHING + 1]]
    pairs = np.sort(np.column_stack([np.repeat(labels, near.shape[1]), near.ravel()]), axis=1)
    distinct, counts = np.unique(pairs[pairs[:, 0] < pairs[:, 1]], axis=0, return_counts=True)
    return [(low, high) for low, high in distinct[np.argsort(-counts, kind="stable")].tolist()]


def own_border(runs: Runs, side: Array, cause: Decision, may_be_twins: bool) -> Border | None:
    """Between two parts that touch, or None if they run into each other. `cause` first parted them."""
    assert cause.split is not None
    crossings = runs.border(side, cause.split.border.weights, cause.split.border.kind, True).crossings
    flips = mirrors.flipped(runs.values, crossings) & may_be_twins
    runs = replace(runs, values=np.where(flips, np.abs(runs.values), runs.values))
    steps = Steps.along(runs, views_of(single_features(runs), runs), side)
    contrast = (steps.contrast * np.minimum(steps.trust, 1))[:, 0]
    witnesses = steps.views.weights[contrast >= max(SEAMLESS, contrast.max(initial=0) / 3)].any(axis=0)
    if split := steps.best(steps.stands):
        return replace(split.border, witnesses=witnesses)
    if flips.any():
        return None
    is_own = len(runs.rows) == len(cause.split.side)
    if cause.is_step and not is_own and len(crossings) >= 3 and not witnesses.any():
        if not (witnesses := mirrors.far_apart(runs, side)).any():
            return None
    if np.count_nonzero(cause.split.border.weights) == 1 and (is_own or not witnesses.any()):
        witnesses = cause.split.border.weights != 0
    return replace(cause.split.border, crossings=crossings, witnesses=witnesses)


def find_borders(places: Array, values: Array, noise: Array, trust: Array, regimes: Array) -> Partition:
    LOG.clear()
    values, noise, spans = in_spans(values, noise)
    sample = np.linspace(0, len(places) - 1, min(len(places), SAMPLE)).astype(int)
    sample = sample[evenly_spread(places[sample], len(sample))]
    whole = Runs(sample, values[sample], noise[sample], trust, Layout.of(places[sample]))
    labels, waiting = regimes.copy(), np.unique(regimes).tolist()
    ancestry: dict[int, list[Decision]] = {label: [] for label in waiting}
    suspects: list[Border] = []
    while waiting:
        label = waiting.pop()
        runs, inside = whole.among(labels[sample] == label).filled(), np.flatnonzero(labels == label)
        decision = decide(runs)
        suspects += [each.border.between(runs.rows) for each in decision.suspects]
        if decision.split is not None:
            side, new = (
                decision.split.extended(runs, places[inside], values[inside], noise[inside]),
                len(ancestry),
            )
            LOG.append(
                (
                    "split" + "P" * bool(np.isnan(decision.split.threshold)),
                    decision.split.border,
                    inside,
                    side,
                )
            )
            side[np.searchsorted(inside, runs.rows)] = decision.split.side
            if side.any() and not side.all():
                labels[inside[side]] = new
                ancestry[label] = ancestry[new] = [*ancestry[label], decision]
                waiting += [label, new]

    def cause_of(pair: tuple[int, int]) -> Decision | None:
        """None if the user's regimes part them."""
        lines = zip(*(ancestry[label] for label in pair), strict=False)
        return next((one for one, other in reversed(list(lines)) if one is other), None)

    def join(pair: tuple[int, int], why) -> None:
        inside = np.flatnonzero(np.isin(labels, pair))
        LOG.append((why, cause_of(pair).split.border, inside, labels[inside] == pair[1]))
        labels[labels == pair[1]] = pair[0]
        for each in [each for each in borders if set(each) & set(pair)]:
            del borders[each]

    borders: dict[tuple[int, int], Border] = {}
    while True:
        adjacent = touching(labels[sample], whole.layout)
        if pair := next((pair for pair in adjacent if pair not in borders and cause_of(pair)), None):
            runs, cause = whole.among(np.isin(labels[sample], pair)).filled(), cause_of(pair)
            if border := own_border(runs, labels[runs.rows] == pair[1], cause, len(np.unique(labels)) > 2):
                borders[pair] = border.between(runs.rows)
            else:
                join(pair, "merge")
            continue
        parts = np.unique(labels[sample]).tolist()
        extents = {
            part: mirrors.extents(*(each[labels[sample] == part] for each in (whole.values, whole.noise)))
            for part in parts
        }
        pairs = (pair for pair in combinations(parts, 2) if len(parts) > 2 and cause_of(pair))
        twins = next(
            (pair for pair in pairs if mirrors.are_one(extents[pair[0]], extents[pair[1]], pair in adjacent)),
            None,
        )
        if twins is None:
            if (sliver := find_sliver(labels[sample], whole, borders)) is None:
                break
            join(sliver, "sliver")
            continue
        join(twins, "twins")
    borders = {pair: replace(border, weights=border.weights / spans) for pair, border in borders.items()}
    return Partition(labels, borders, suspects).by_size()
