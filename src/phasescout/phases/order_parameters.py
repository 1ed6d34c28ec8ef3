"""The named features that tell the phases apart: one for each boundary, and the plainest that shows it."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.protocol import Features
from phasescout.phases.coordinates import in_spans
from phasescout.phases.protocol import Border, Partition

TAIL = 0.1
"""Two phases are apart in a feature if a threshold leaves at most this share of either on the wrong side."""
MOST_TERMS = 3
"""A combination is given by its largest terms."""
MOST = 6
"""Phases that share no boundary get order parameters of their own only up to this number."""

Pair = tuple[int, int]


@dataclass(frozen=True)
class OrderParameter:
    name: str
    values: Array
    shows: list[Pair]
    """The boundaries for which it was chosen."""
    separates: list[Pair]
    """Every pair of phases that are apart in it."""
    medians: Array
    """Its value in each phase."""


def clearances(values: Array, noise: Array, labels: Array) -> dict[Pair, Array]:
    """For each pair of phases and each feature, the gap between them beyond the noise; below 0 if none."""
    members = [labels == phase for phase in range(labels.max() + 1)]
    ends = [np.quantile(values[rows], [TAIL, 1 - TAIL], axis=0) for rows in members]
    blur = [np.median(noise[rows], axis=0) for rows in members]
    return {
        (one, other): np.maximum(ends[one][0] - ends[other][1], ends[other][0] - ends[one][1])
        - blur[one]
        - blur[other]
        for one, other in combinations(range(len(members)), 2)
    }


def combination(border: Border, features: Features) -> tuple[str, Array]:
    """Its name, as in "a − 0.5 × b", and its values."""
    sizes = np.abs(border.weights) * features.values.std(axis=0)
    terms = [
        term for term in np.argsort(-sizes, kind="stable")[:MOST_TERMS] if sizes[term] >= 0.1 * sizes.max()
    ]
    factors = [float(f"{border.weights[term] / border.weights[terms[0]]:.2g}") for term in terms]
    name = features.names[terms[0]]
    for term, factor in zip(terms[1:], factors[1:], strict=True):
        times = "" if abs(factor) == 1 else f"{abs(factor):g} × "
        name += f" {'+' if factor > 0 else '−'} {times}{features.names[term]}"
    return name, features.values[:, terms] @ factors


def find_order_parameters(features: Features, partition: Partition, obscurity: Array) -> list[OrderParameter]:
    """`obscurity` ranks the features from the most familiar."""
    labels = partition.labels
    gaps = clearances(*in_spans(features.values, features.noise)[:2], labels)
    columns: dict[str, Array] = {}
    shows: dict[str, list[Pair]] = {}

    def plainest(able: Array, pair: Pair) -> str:
        taken = np.isin(features.names, list(columns))
        feature = min(
            np.flatnonzero(able), key=lambda each: (gaps[pair][each] <= 0, obscurity[each], not taken[each])
        )
        columns[name := features.names[feature]] = features.values[:, feature]
        return name

    for pair, border in partition.borders.items():
        if border.witnesses.any():
            name = plainest(border.witnesses, pair)
        else:
            name, columns[name] = combination(border, features)
        shows.setdefault(name, []).append(pair)
    for pair, gap in gaps.items():
        is_told = pair in partition.borders or (gap[np.isin(features.names, list(columns))] > 0).any()
        if not is_told and len(columns) < MOST and gap.max() > 0:
            plainest(gap >= gap.max() / 2, pair)

    def order_parameter(name: str, values: Array) -> OrderParameter:
        apart = clearances(values[:, None], np.zeros((len(values), 1)), labels)
        medians = np.array([np.median(values[labels == phase]) for phase in range(labels.max() + 1)])
        return OrderParameter(
            name, values, shows.get(name, []), [pair for pair in apart if apart[pair] > 0], medians
        )

    return sorted((order_parameter(*each) for each in columns.items()), key=lambda each: -len(each.separates))
