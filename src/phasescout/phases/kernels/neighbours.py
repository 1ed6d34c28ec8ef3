"""Where two sides of some runs meet, and whether each is a region of the knobs at all."""

from typing import NamedTuple

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel

ADJACENT = 8
"""A run lies on a border if one of this many nearest is on the other side."""
CROSSINGS = 16
"""A border is judged at this many places."""
CLOSEST = 5
"""Of those, this many are where the runs across it lie closest. Its width is judged there."""
APART = 0.04
"""The least distance between two such places."""
NEAR, FAR = 3, 16
PAIRED = 0.5
"""Among many knobs, two runs nearer than this share of the way to the `FAR`-th were set as a pair."""
AGREEMENT = 0.72
"""The share of its nearest neighbours that a wide region's runs find on their own side. A coin gives 0.5."""
LEAD = 0.1
"""In a thin region, the nearest agree by this much more than those up to `FAR`, beyond chance."""


class Neighbours(NamedTuple):
    """Of runs in an order in which every first part of them is evenly spread."""

    order: Array
    """For each run, itself and then the others, nearest first."""
    kin: Array
    """The same, but with runs at the same whole numbers and choices well ahead of the others."""
    distances: Array
    volumes: Array
    """The share of the space that each run stands for: small where a search has piled them up."""
    is_sparse: bool
    """With many knobs, a run's nearest neighbours often lie in another phase, however wide its own."""


@njit
def _nearest_opposite(run: int, side: Array, order: Array, most: int) -> int:
    for other in order[run, 1 : most + 1]:
        if side[other] != side[run]:
            return other
    return -1


@njit
def _facing_pairs(side: Array, order: Array) -> Array:
    """(pairs, 2): low and high runs that lie nearest to each other."""
    pairs, count = np.empty((len(side), 2), np.int64), 0
    smaller, taken = 2 * np.count_nonzero(side) < len(side), np.zeros(len(side), np.bool_)
    for most in (ADJACENT, len(side)):  # the sides may not touch
        for run in range(len(side)):
            other = _nearest_opposite(run, side, order, most) if side[run] == smaller else -1
            if other < 0:
                continue
            own = _nearest_opposite(other, side, order, len(side))
            if not taken[own]:
                taken[own], other = True, _nearest_opposite(own, side, order, len(side))
                pairs[count, 0], pairs[count, 1] = (other, own) if smaller else (own, other)
                count += 1
        if count:
            break
    return pairs[:count]


@kernel()
def crossings(side: Array, neighbours: Neighbours) -> Array:
    """(places, 2): low and high runs that face each other. The closest come first, then an even spread."""
    pairs, distances = _facing_pairs(side, neighbours.order), neighbours.distances
    found, count, is_open = np.empty((CROSSINGS, 2), np.int64), 0, np.ones(len(pairs), np.bool_)
    while count < CROSSINGS:
        best, least = -1, np.inf
        for row in range(len(pairs)):
            cost = distances[pairs[row, 0], pairs[row, 1]] if count < CLOSEST else float(row)
            if is_open[row] and cost < least:
                best, least = row, cost
        if best < 0:
            break
        low, high = found[count, 0], found[count, 1] = pairs[best, 0], pairs[best, 1]
        count += 1
        for row in range(len(pairs)):
            is_open[row] &= distances[low, pairs[row, 0]] + distances[high, pairs[row, 1]] > 2 * APART
    return found[:count]


@njit
def coherence(side: Array, neighbours: Neighbours) -> tuple[float, bool]:
    """How far the nearest neighbours agree on the less coherent side; and whether both are regions at all."""
    order, distances, volumes = neighbours.kin, neighbours.distances, neighbours.volumes
    last = min(FAR, len(side) - 1)
    near, far, agreed, volume, runs = np.zeros(2), np.zeros(2), np.zeros(2), np.zeros(2), np.zeros(2)
    for run in range(len(side)):
        own, alike, farther = int(side[run]), 0, 0
        for rank in range(1, min(NEAR, last) + 1):
            alike += side[order[run, rank]] == side[run]
        for rank in range(last // 2 + 1, last + 1):
            farther += side[order[run, rank]] == side[run]
        # A search sets pairs of runs across a border on purpose. They say nothing of how wide a region is.
        first, wider = 1, 0
        while (
            first < last - NEAR
            and distances[run, order[run, first]] < PAIRED * distances[run, order[run, last]]
        ):
            first += 1
        for rank in range(first, min(first + NEAR, last + 1)):
            wider += side[order[run, rank]] == side[run]
        near[own] += alike / NEAR
        far[own] += farther / (last - last // 2)
        agreed[own] += volumes[run] * (wider if neighbours.is_sparse else alike) / NEAR
        volume[own] += volumes[run]
        runs[own] += 1
    wide, thin = 1.0, 1.0
    for own in range(2):
        share, lead = agreed[own] / volume[own], (near[own] - far[own]) / runs[own] - 0.8 / np.sqrt(runs[own])
        if neighbours.is_sparse:
            lead = max(lead, share - volume[own] / (volume[0] + volume[1]))
        wide, thin = min(wide, share), min(thin, 1.0 if share >= AGREEMENT else lead)
    return wide, thin > LEAD
