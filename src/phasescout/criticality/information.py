"""Williams and Beer's decomposition of what two sources tell about a target (Eq. 9), in bits."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.criticality.visits import TooManyStates, Visits, distinct, pack, unpack

LARGEST_BIAS = 0.02
"""Bits."""


@dataclass(frozen=True)
class Decomposition:
    redundancy: float
    unique_to_first: float
    unique_to_second: float
    synergy: float


def decompose(target: Array, first: Array, second: Array, probability: Array) -> Decomposition:
    """Each array has an entry for each joint outcome; the first three number the variable's values from 0."""
    of_target = np.bincount(target, probability)
    by_first, by_second, by_both = (
        _specific_information(target, source, probability)
        for source in (first, second, _joint(first, second))
    )
    redundancy = float(of_target @ np.minimum(by_first, by_second))
    from_first, from_second, from_both = (float(of_target @ each) for each in (by_first, by_second, by_both))
    synergy = from_both - from_first - from_second + redundancy
    return Decomposition(redundancy, from_first - redundancy, from_second - redundancy, synergy)


def decompose_visits(
    visits: Visits, target: Sequence[int], first: Sequence[int], second: Sequence[int]
) -> Decomposition:
    """The three variables are groups of units."""
    active = unpack(visits.states, visits.units)
    values = [distinct(pack(active[:, list(group)]))[1] for group in (target, first, second)]
    outcomes, steps = _joint(values[0], _joint(*values[1:])).max() + 1, visits.counts.sum()
    bias = (outcomes - 1) / (2 * steps * np.log(2))  # Miller and Madow's
    if bias > LARGEST_BIAS:
        raise TooManyStates(
            f"Too many states to count: {outcomes:,} in {steps:,} steps would bias the synergy by about "
            f"{bias:.2g} bits. Use more steps or fewer units."
        )
    return decompose(values[0], values[1], values[2], visits.probabilities)


def _joint(first: Array, second: Array) -> Array:
    return np.unique(first * (second.max() + 1) + second, return_inverse=True)[1]


def _specific_information(target: Array, source: Array, probability: Array) -> Array:
    """I(Y = y; X) for each value y of the target."""
    both, of_target, of_source = (
        np.bincount(values, probability)[values] for values in (_joint(target, source), target, source)
    )
    return np.bincount(target, probability / of_target * np.log2(both / (of_target * of_source)))
