"""The few named features that tell the phases apart."""

from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array

MOST = 6
TAIL = 0.1
"""Two phases are apart in a feature if a threshold leaves at most this share of either on the wrong side."""
RESOLUTION = 0.02
"""Added to each extent, so that a tiny difference between two sharp values is no clear gap."""


@dataclass(frozen=True)
class OrderParameter:
    feature: int
    separates: list[tuple[int, int]]
    """Every pair of phases that are apart in this feature."""
    medians: Array
    """Its value in each phase."""


def find_order_parameters(
    features: Array, coordinates: Array, labels: Array, familiar: Array
) -> list[OrderParameter]:
    """Choose the feature that parts most pairs of phases, then that which parts most of the rest, and so on.

    `coordinates` are the features without their units: a difference of 1 is a wholly different behaviour.
    The `familiar` ones, such as an amplitude, are taken unless another does much better.
    """
    members = [labels == phase for phase in range(labels.max(initial=-1) + 1)]
    if len(members) < 2:
        return []
    low, high = np.stack(
        [np.quantile(coordinates[rows], [TAIL, 1 - TAIL], axis=0) for rows in members], axis=1
    )
    pairs = np.column_stack(np.triu_indices(len(members), 1))
    gap = low[pairs].max(axis=1) - high[pairs].min(axis=1)
    extent = high[pairs].max(axis=1) - low[pairs].min(axis=1)
    clearance = gap / (extent + RESOLUTION)
    apart = clearance > 0.01
    # A pair is not settled by a feature that parts it far less clearly than another would.
    settles = apart & (clearance >= 0.5 * clearance.max(axis=1, keepdims=True))

    weight = 1 + 0.5 * familiar
    chosen: list[int] = []
    left = np.ones(len(pairs), bool)
    while len(chosen) < MOST and settles[left].any():
        chosen.append(int(np.argmax((settles * (1 + clearance))[left].sum(axis=0) * weight)))
        left &= ~settles[:, chosen[-1]]
    if not chosen:
        # No threshold parts them, as when one phase lies on both sides of another. Take what differs most.
        difference = np.ptp(low, axis=0) + np.ptp(high, axis=0)
        chosen = [int(np.argmax(difference * weight))] if difference.any() else []
    return [
        OrderParameter(
            feature,
            [(first, second) for first, second in pairs[apart[:, feature]].tolist()],
            np.array([np.median(features[rows, feature]) for rows in members]),
        )
        for feature in chosen
    ]
