"""The finder: split the runs at the best border that stands, go on within each side, and then mend."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from phasescout.base.arrays import Array
from phasescout.phases.coordinates import in_spans
from phasescout.phases.decide import Decision, decide
from phasescout.phases.kinds import kind_of
from phasescout.phases.layout import Layout, evenly_spread
from phasescout.phases.mending import Parts
from phasescout.phases.placing import moved_to_onsets
from phasescout.phases.protocol import Border, Partition
from phasescout.phases.splits import Runs

SAMPLE = 1000
"""Borders are sought among at most this many runs, and then applied to the rest."""
CLOSE_PAIRS = 100
"""Where that leaves a border unsettled, so many pairs of runs across the borders are added."""


def find_borders(places: Array, values: Array, noise: Array, trust: Array, regimes: Array) -> Partition:
    values, noise, spans = in_spans(values, noise)
    sample = np.linspace(0, len(places) - 1, min(len(places), SAMPLE)).astype(int)
    found = _judged_by(sample, places, values, noise, trust, regimes)
    if len(places) > SAMPLE and not all(each.is_settled for each in found.borders.values()):
        sample = np.union1d(sample, _closest_across(places, found.labels))
        found = _judged_by(sample, places, values, noise, trust, regimes)
    borders = {pair: replace(each, weights=each.weights / spans) for pair, each in found.borders.items()}
    return replace(found, borders=borders).by_size()


def _closest_across(places: Array, labels: Array) -> Array:
    """The runs that show best how narrow each border is, and that a sample leaves out."""
    gaps, near = (each[:, 1] for each in KDTree(places).query(places, 2))
    rows = np.argsort(gaps, kind="stable")
    rows = rows[(labels[rows] != labels[near[rows]]) & (gaps[rows] > 0)]
    borders = labels[rows] * (labels.max() + 1) + labels[near[rows]]
    ranks = pd.Series(borders).groupby(borders).cumcount().to_numpy()
    rows = rows[np.argsort(ranks, kind="stable")[:CLOSE_PAIRS]]
    return np.append(rows, near[rows])


def _judged_by(
    sample: Array, places: Array, values: Array, noise: Array, trust: Array, regimes: Array
) -> Partition:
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
        if decision.split is None:
            continue
        side, new = (
            decision.split.extended(runs, places[inside], values[inside], noise[inside]),
            len(ancestry),
        )
        side[np.searchsorted(inside, runs.rows)] = decision.split.side
        if side.any() and not side.all():
            labels[inside[side]] = new
            ancestry[label] = ancestry[new] = [*ancestry[label], decision]
            waiting += [label, new]
    parts = Parts(whole, labels, ancestry)
    parts.mend()
    borders = {}
    for pair, border in parts.borders.items():
        runs = whole.among(np.isin(parts.judged, pair)).filled()
        borders[pair] = replace(border, kind=kind_of(border, runs, labels[runs.rows] == pair[1]))
    # Runs are moved by the kind of the one feature that drew a border, since it is that which has a level.
    return Partition(moved_to_onsets(labels, places, values, noise, parts.borders), borders, suspects)
