"""The few named features that tell the phases apart."""

from dataclasses import dataclass

import numpy as np

from phasescout.arrays import Array

MOST = 6
TAIL = 0.1
"""Two phases are apart in a feature if a threshold leaves at most this share of either on the wrong side."""


@dataclass(frozen=True)
class OrderParameter:
    feature: int
    separates: list[tuple[int, int]]
    """Every pair of phases that are apart in this feature."""
    medians: Array
    """Its value in each phase."""


def find_order_parameters(features: Array, labels: Array) -> list[OrderParameter]:
    """Choose the feature that parts most pairs of phases, then the one that parts most of the rest, and so on."""
    count = labels.max(initial=-1) + 1
    if count < 2:
        return []
    bands = [np.quantile(features[labels == phase], [TAIL, 0.5, 1 - TAIL], axis=0) for phase in range(count)]
    low, median, high = np.stack(bands, axis=1).astype(float)
    first, second = np.triu_indices(count, 1)
    gap = np.maximum(low[first] - high[second], low[second] - high[first])
    extent = np.maximum(high[first], high[second]) - np.minimum(low[first], low[second])
    # Against the feature's whole range too, so that rounding noise between two exact values is no gap.
    floor = 0.01 * (high.max(axis=0) - low.min(axis=0)) + 1e-6 * np.abs(median).max(axis=0)
    clearance = gap / (extent + floor + np.finfo(float).tiny)
    apart = clearance > 0.01
    # A pair is not settled by a feature that parts it far less clearly than another would.
    settles = apart & (clearance >= 0.6 * clearance.max(axis=1, keepdims=True))

    chosen: list[int] = []
    left = np.ones(len(first), bool)
    while len(chosen) < MOST and settles[left].any():
        merit = (settles * (1 + clearance))[left].sum(axis=0)
        chosen.append(int(np.argmax(merit)))
        left &= ~settles[:, chosen[-1]]
    if not chosen:
        chosen.append(
            int(np.argmax((np.abs(median[first] - median[second]) / (extent + floor + 1e-300)).sum(0)))
        )
    pairs = np.column_stack([first, second])
    return [
        OrderParameter(feature, [(a, b) for a, b in pairs[apart[:, feature]].tolist()], median[:, feature])
        for feature in chosen
    ]
