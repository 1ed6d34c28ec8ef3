"""The finder: split the runs at the best border that stands, go on within each side, and then mend."""

from dataclasses import replace

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.coordinates import in_spans
from phasescout.phases.decide import Decision, decide
from phasescout.phases.layout import Layout, evenly_spread
from phasescout.phases.mending import Parts
from phasescout.phases.protocol import Border, Partition
from phasescout.phases.splits import Runs

SAMPLE = 1000
"""Borders are sought among at most this many runs, and then applied to the rest."""


def find_borders(places: Array, values: Array, noise: Array, trust: Array, regimes: Array) -> Partition:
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
    borders = {pair: replace(each, weights=each.weights / spans) for pair, each in parts.borders.items()}
    return Partition(labels, borders, suspects).by_size()
