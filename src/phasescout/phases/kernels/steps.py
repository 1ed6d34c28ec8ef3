"""How much like a step a view is, along a border among the runs."""

import math

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.phases.kernels.neighbours import CLOSEST, CROSSINGS, Neighbours, coherence, crossings

FEWEST_RUNS = 4
"""On each side of a border."""
WINDOW = 8
"""Runs on each side of a crossing, from which that side's level and scatter are taken."""
STRIDE = 0.012
"""Each run of a window lies this much farther out than the last, so that a pile of runs counts as one."""
SHORE = 0.02
"""A window leaves out the runs that lie this near to the other side."""
CROWD, CROWDED = 7, 0.008
"""So many runs within this distance of one are a crowd."""
KEPT = 0.75
"""The scatter is taken over this share of a window: the rest may lie on the step, or in a third phase."""
TRIMMED_NOISE = 0.53
"""That scatter, for normal noise of unit size."""
HELD = 0.8
"""A side is held at a level if this share of its volume is."""
HOPELESS = 2.5
"""A division with less contrast is not even a suspect, and is judged no further."""
CLEAR = 0.25
"""A gap that no run's value falls into counts if it is this share of the step."""

(
    CONTRAST,
    LOW_CONTRAST,
    WIDTH,
    ABRUPT,
    RISE,
    LOW_IS_HELD,
    HIGH_IS_HELD,
    IS_GAPPED,
    COHERENCE,
    IS_REGION,
    LEAP,
    PLACES,
) = range(12)
"""The entries of a verdict. `phases.steps` says what each means."""


@njit
def _inland(side: Array, neighbours: Neighbours) -> Array:
    """The runs that lie clear of the step itself, where a search piles up runs and a finite run rounds it."""
    inland = np.ones(len(side), np.bool_)
    for run in range(len(side)):
        for other in neighbours.order[run]:
            if neighbours.distances[run, other] > SHORE:
                break
            if side[other] != side[run]:
                inland[run] = False
                break
    return inland


@njit
def _windows(side: Array, pairs: Array, neighbours: Neighbours) -> tuple[Array, Array]:
    """The runs of each crossing's two windows, and their numbers. A thin side gives what runs it has."""
    inland, strides = _inland(side, neighbours), (STRIDE, STRIDE, 1e-9, 0.0)
    members, counts = np.empty((len(pairs), 2, WINDOW), np.int64), np.zeros((len(pairs), 2), np.int64)
    for window in range(2 * len(pairs)):
        place, end = divmod(window, 2)
        run, count = pairs[place, end], 0
        for attempt in range(len(strides)):
            count, reach = 0, 0.0
            for other in neighbours.order[run]:
                distance = neighbours.distances[run, other]
                if side[other] == side[run] and distance >= reach and (attempt or inland[other]):
                    members[place, end, count], count, reach = other, count + 1, distance + strides[attempt]
                    if count == WINDOW:
                        break
            if count >= (FEWEST_RUNS if attempt < 2 else 2):
                break
        counts[place, end] = count
    return members, counts


@njit
def _sort(values: Array, count: int) -> float:
    """Sort the first few by insertion, which also compiles far sooner than NumPy's. Returns their median."""
    for end in range(1, count):
        value, place = values[end], end
        while place and values[place - 1] > value:
            values[place], place = values[place - 1], place - 1
        values[place] = value
    return (values[count // 2] + values[(count - 1) // 2]) / 2


@njit
def _median(values: Array, members: Array, scratch: Array) -> float:
    for place in range(len(members)):
        scratch[place] = values[members[place]]
    return _sort(scratch, len(members))


@njit
def _scatter(values: Array, members: Array, level: float, scratch: Array) -> float:
    for place in range(len(members)):
        scratch[place] = abs(values[members[place]] - level)
    _sort(scratch, len(members))
    kept, total = math.ceil(KEPT * len(members)), 0.0
    for place in range(kept):
        total += scratch[place]
    return total / kept


@njit
def _beyond(view: Array, start: int, sign: float, bound: float, neighbours: Neighbours) -> Array:
    """Runs near `start` that lie beyond a bound. In a crowd noise takes some anywhere, so most of it must."""
    found, count = np.empty(3 * WINDOW, np.int64), 0
    for rank, run in enumerate(neighbours.order[start]):
        if rank >= len(found) and (count >= WINDOW or neighbours.distances[start, run] > SHORE):
            break
        if sign * (view[run] - bound) < 0:
            continue
        crowd, lead = neighbours.order[run, :CROWD], 0
        if neighbours.distances[run, crowd[-1]] <= CROWDED:
            for other in crowd:
                lead += 1 if sign * (view[other] - bound) >= 0 else -1
        if lead >= 0:
            found[count], count = run, count + 1
    return found[:count]


@njit
def _width(view: Array, pair: Array, low_level: float, high_level: float, neighbours: Neighbours) -> float:
    """The shortest way near a crossing from the lowest quarter of the step to its highest."""
    quarter, width = (high_level - low_level) / 4, np.inf
    highs = _beyond(view, pair[1], 1.0, high_level - quarter, neighbours)
    for low in _beyond(view, pair[0], -1.0, low_level + quarter, neighbours):
        for high in highs:
            width = min(width, neighbours.distances[low, high])
    return width


@njit
def _is_held(view: Array, noise: Array, side: Array, which: bool, volumes: Array, rise: float) -> bool:
    """Whether nearly all of a side sits at one level, within its own noise."""
    first, count = np.empty(CROSSINGS), 0
    for run in range(len(view)):
        if side[run] == which and count < CROSSINGS:
            first[count], count = view[run], count + 1
    level, lead = _sort(first, count), 0.0
    for run in range(len(view)):
        if side[run] == which:
            lead += volumes[run] * (
                (abs(view[run] - level) <= min(2 * noise[run] + rise / 50, rise / 6)) - HELD
            )
    return lead >= 0


@njit
def _clearance(view: Array, noise: Array, is_high: Array, rise: float) -> float:
    """The gap between the two sides' values, among the runs that know theirs well, if most do."""
    low, high, lead = -np.inf, np.inf, np.zeros(2)
    for run in range(len(view)):
        lead[int(is_high[run])] += 1 if noise[run] < rise / 10 else -1
        if noise[run] < rise / 10:
            low, high = (low, min(high, view[run])) if is_high[run] else (max(low, view[run]), high)
    return high - low if CLEAR * rise <= high - low and min(lead[0], lead[1]) > 0 else 0.0


@njit
def _judge(
    view: Array,
    noise: Array,
    is_high: Array,
    pairs: Array,
    windows: tuple,
    neighbours: Neighbours,
    verdict: Array,
) -> None:
    """`is_high` marks the side of the second run of each pair."""
    (members, counts), places = windows, len(pairs)
    levels, scatters, blurs = np.empty((places, 2)), np.empty((places, 2)), np.empty((places, 2))
    scratch = np.empty(CROSSINGS)
    for place in range(places):
        for end in range(2):
            window, reaches = (
                members[place, end, : counts[place, end]],
                neighbours.distances[pairs[place, end]],
            )
            levels[place, end] = _median(view, window, scratch)
            # Across a gap wider than the window, a slope has more room to make the difference.
            room = max(1.0, reaches[pairs[place, 1 - end]] / (reaches[window[len(window) // 2]] + STRIDE))
            scatters[place, end] = room * _scatter(view, window, levels[place, end], scratch)
            blurs[place, end] = TRIMMED_NOISE * _median(noise, window, scratch) + 1e-12
    for place in range(places):
        scratch[place] = levels[place, 1] - levels[place, 0]
    rise = verdict[RISE] = _sort(scratch, places)

    clearance = _clearance(view, noise, is_high, rise)
    verdict[IS_GAPPED] = clearance > 0
    for place in range(places):
        scatter, blur = scatters[place], blurs[place]
        plain = (levels[place, 1] - levels[place, 0]) / (max(scatter[0], blur[0]) + max(scatter[1], blur[1]))
        # Beyond a clear gap, as after a count's first value, the far side may scatter as it likes.
        scratch[place] = max(plain, clearance / (2 * min(scatter[0], scatter[1]) + blur[0] + blur[1]))
    _sort(scratch, places)
    verdict[CONTRAST], verdict[LOW_CONTRAST] = scratch[(places - 1) // 2], scratch[places // 6]

    verdict[WIDTH], verdict[PLACES], closest = np.inf, places, min(places, CLOSEST)
    for place in range(closest):
        local = max(levels[place, 1] - levels[place, 0], 1e-12)
        scratch[place] = (view[pairs[place, 1]] - view[pairs[place, 0]]) / local
    verdict[LEAP] = _sort(scratch, closest)
    if verdict[CONTRAST] < HOPELESS:
        return

    for place in range(closest):
        low, high = levels[place, 0], levels[place, 1]
        scratch[place] = _width(view, pairs[place], low, high, neighbours)
        verdict[ABRUPT] += (view[pairs[place, 1]] - view[pairs[place, 0]] >= (high - low) / 2) / closest
    verdict[WIDTH] = _sort(scratch, closest)
    for which in range(2):
        verdict[LOW_IS_HELD + which] = _is_held(view, noise, is_high, which == 1, neighbours.volumes, rise)


def judge(
    views: Array, noise: Array, sides: Array, gap_ways: Array, are_alike: bool, neighbours: Neighbours
) -> Array:
    """(views, ways, verdict) for (views, ways, runs) sides, on which each view is to be the higher.

    A verdict is all 0 where a side is too small or is no region. With `are_alike`, all the sides are one,
    which is judged in any case.
    """
    # Many views divide the runs alike. In this order they follow each other, and share their windows.
    order = np.argsort((sides @ np.sqrt(np.arange(2, sides.shape[2] + 2, dtype=np.float32))).ravel())
    return _judge_in_order(order, views, noise, sides, gap_ways, are_alike, neighbours)


@kernel()
def _judge_in_order(
    order: Array,
    views: Array,
    noise: Array,
    sides: Array,
    gap_ways: Array,
    are_alike: bool,
    neighbours: Neighbours,
) -> Array:
    ways, count = sides.shape[1], sides.shape[2]
    verdicts = np.zeros((len(sides), ways, PLACES + 1))
    pairs, windows = (
        np.empty((0, 2), np.int64),
        (np.empty((0, 2, WINDOW), np.int64), np.empty((0, 2), np.int64)),
    )
    agreement, is_region, is_crossed, last = 0.0, False, False, np.zeros(count, np.bool_)
    for turn, each in enumerate(order):
        row, way = divmod(each, ways)
        side = sides[row, way]
        if not (are_alike or FEWEST_RUNS <= np.count_nonzero(side) <= count - FEWEST_RUNS):
            continue
        if not turn or (side != last).any():
            (agreement, is_region), is_crossed, last = coherence(side, neighbours), False, side
        if not (is_region or are_alike or (way < gap_ways[row])):
            continue
        if not is_crossed:
            pairs, is_crossed = crossings(side, neighbours), True
            windows = _windows(side, pairs, neighbours)
        _judge(views[row], noise[row], side, pairs, windows, neighbours, verdicts[row, way])
        verdicts[row, way, COHERENCE], verdicts[row, way, IS_REGION] = agreement, is_region
    return verdicts
