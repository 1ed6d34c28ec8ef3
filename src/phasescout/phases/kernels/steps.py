"""How much like a step a view is, along the border that a threshold on it draws among the runs.

`order` holds each run's neighbours, nearest first and itself before all; `distances` is (runs, runs).
The runs come in an order in which every first part of them is evenly spread.
"""

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel

FEWEST_RUNS = 4
"""On each side of a border."""
ADJACENT = 8
"""A run lies on the border if one of this many nearest is on the other side."""
CROSSINGS = 16
"""A border is judged at this many places."""
CLOSEST = 5
"""Of those, this many are where the runs across it lie closest. Its width is judged there."""
APART = 0.04
"""The least distance between two such places."""
WINDOW = 8
"""Runs on each side of a crossing, from which that side's level and scatter are taken."""
STRIDE = 0.012
"""Each run of a window lies this much farther out than the last, so that a pile of runs counts as one."""
SHORE = 0.02
"""A window leaves out the runs that lie this near to the other side."""
KEPT = 0.75
"""The scatter is taken over this share of a window: the rest may lie on the step, or in a third phase."""
TRIMMED_NOISE = 0.53
"""That scatter, for normal noise of unit size."""
NEAR, FAR = 3, 16
AGREEMENT = 0.72
LEAD = 0.1
HELD = 0.8
WORTH_A_LOOK = 3.0
CONTRAST, LOW_CONTRAST, WIDTH, ABRUPT, RISE, IS_HELD, COHERENCE, PLACES = range(8)


@njit
def _nearest_opposite(run: int, side: Array, order: Array, most: int) -> int:
    for other in order[run, 1 : most + 1]:
        if side[other] != side[run]:
            return other
    return -1


@njit
def _facing_pairs(side: Array, order: Array) -> Array:
    """(pairs, 2): low and high runs, each high one the nearest to its low one."""
    pairs, count = np.empty((len(side), 2), np.int64), 0
    smaller, taken = 2 * side.sum() < len(side), np.zeros(len(side), np.bool_)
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
def crossings(side: Array, order: Array, distances: Array) -> Array:
    """(places, 2): low and high runs that face each other. The closest come first, then an even spread."""
    pairs = _facing_pairs(side, order)
    gaps = np.array([distances[pair[0], pair[1]] for pair in pairs])
    found, count = np.empty((CROSSINGS, 2), np.int64), 0
    for most, rows in ((CLOSEST, np.argsort(gaps)), (CROSSINGS, np.arange(len(pairs)))):
        for row in rows:
            is_new = count < most
            for earlier in found[: count * is_new]:
                is_new &= (
                    distances[pairs[row, 0], earlier[0]] + distances[pairs[row, 1], earlier[1]] > 2 * APART
                )
            if is_new:
                found[count], count = pairs[row], count + 1
    return found[:count]


@njit
def _inland(side: Array, order: Array, distances: Array) -> Array:
    """The runs that lie clear of the step itself, where a search piles up runs and a finite run rounds it."""
    inland = np.ones(len(side), np.bool_)
    for run in range(len(side)):
        for other in order[run]:
            if distances[run, other] > SHORE:
                break
            if side[other] != side[run]:
                inland[run] = False
                break
    return inland


@njit
def _window(run: int, side: Array, inland: Array, order: Array, distances: Array, members: Array) -> int:
    """Fill `members`, and return their number. A thin or small side gives what runs it has."""
    count = 0
    for attempt, stride in enumerate((STRIDE, STRIDE, 1e-9, 0.0)):
        count, reach = 0, 0.0
        for other in order[run]:
            if side[other] == side[run] and distances[run, other] >= reach and (attempt or inland[other]):
                members[count], count = other, count + 1
                reach = distances[run, other] + stride
                if count == WINDOW:
                    return count
        if count >= (FEWEST_RUNS if attempt < 2 else 2):
            break
    return count


@njit
def _sorted_into(values: Array, count: int) -> None:
    for end in range(1, count):
        value, place = values[end], end
        while place and values[place - 1] > value:
            values[place], place = values[place - 1], place - 1
        values[place] = value


@njit
def _median(values: Array, members: Array, scratch: Array) -> float:
    count = len(members)
    for place in range(count):
        scratch[place] = values[members[place]]
    _sorted_into(scratch, count)
    return (scratch[count // 2] + scratch[(count - 1) // 2]) / 2


@njit
def _scatter(values: Array, members: Array, level: float, scratch: Array) -> float:
    for place in range(len(members)):
        scratch[place] = abs(values[members[place]] - level)
    _sorted_into(scratch, len(members))
    return scratch[: int(np.ceil(KEPT * len(members)))].mean()


@njit
def _width(view: Array, pair: Array, levels: Array, order: Array, distances: Array) -> float:
    """The shortest way near a crossing from the lowest quarter of the step to its highest."""
    quarter, width = (levels[1] - levels[0]) / 4, np.inf
    for low in order[pair[0], : 3 * WINDOW]:
        if view[low] <= levels[0] + quarter:
            for high in order[pair[1], : 3 * WINDOW]:
                if view[high] >= levels[1] - quarter:
                    width = min(width, distances[low, high])
    return width


@njit
def _coherence(side: Array, which: bool, order: Array, volumes: Array, is_sparse: bool) -> float:
    """How far the parameters decide who is on this side, up to 1; or 0 if a coin might as well.

    Either most neighbours agree, or, in a thin or small region, the nearest agree far more than the next.
    """
    near = far = agreed = volume = runs = 0.0
    last = min(FAR, len(side) - 1)
    for run in range(len(side)):
        if side[run] == which:
            alike = 0
            for rank in range(1, NEAR + 1):
                alike += side[order[run, rank]] == which
            for rank in range(last // 2 + 1, last + 1):
                far += side[order[run, rank]] == which
            near, agreed = near + alike / NEAR, agreed + volumes[run] * alike / NEAR
            runs, volume = runs + 1, volume + volumes[run]
    lead = (near - far / (last - last // 2)) / runs
    needed = (volume / volumes.sum() + LEAD) if is_sparse else AGREEMENT
    return (
        agreed / volume
        if agreed >= min(needed, AGREEMENT) * volume or lead > LEAD + 0.8 / np.sqrt(runs)
        else 0.0
    )


@njit
def _is_held(view: Array, noise: Array, volumes: Array, rise: float) -> bool:
    """Whether nearly all of a side sits at one level, within its own noise. Other runs have no volume."""
    level = np.median(view[volumes > 0][:16])
    held = 0.0
    for run in range(len(view)):
        held += volumes[run] * (abs(view[run] - level) <= min(2 * noise[run] + rise / 50, rise / 6))
    return held >= HELD * volumes.sum()


@njit
def _judge(
    view: Array,
    noise: Array,
    side: Array,
    pairs: Array,
    order: Array,
    distances: Array,
    volumes: Array,
    verdict: Array,
) -> None:
    contrasts, widths, rises = np.empty(len(pairs)), np.empty(len(pairs)), np.empty(len(pairs))
    members, scratch, levels, abrupt = np.empty(WINDOW, np.int64), np.empty(WINDOW), np.empty(2), 0
    inland = _inland(side, order, distances)
    for place, pair in enumerate(pairs):
        blur, gap = 1e-12, distances[pair[0], pair[1]]
        for end in range(2):
            window = members[: _window(pair[end], side, inland, order, distances, members)]
            levels[end] = _median(view, window, scratch)
            # Across a gap wider than the window, a slope has more room to make the difference.
            room = max(1.0, gap / (_median(distances[pair[end]], window, scratch) + STRIDE))
            scatter = room * _scatter(view, window, levels[end], scratch)
            blur += max(scatter, TRIMMED_NOISE * _median(noise, window, scratch))
        rises[place] = levels[1] - levels[0]
        contrasts[place] = rises[place] / blur
        widths[place] = _width(view, pair, levels, order, distances)
        abrupt += place < CLOSEST and view[pair[1]] - view[pair[0]] >= rises[place] / 2
    contrasts.sort()
    verdict[CONTRAST], verdict[LOW_CONTRAST] = contrasts[(len(pairs) - 1) // 2], contrasts[len(pairs) // 6]
    verdict[WIDTH], verdict[RISE] = np.median(widths[:CLOSEST]), np.median(rises)
    verdict[ABRUPT], verdict[PLACES] = abrupt / min(len(pairs), CLOSEST), len(pairs)
    if verdict[CONTRAST] > WORTH_A_LOOK:
        high = _is_held(view, noise, volumes * side, verdict[RISE])
        low = _is_held(view, noise, volumes * ~side, verdict[RISE])
        verdict[IS_HELD] = high + 2 * low


@kernel()
def judge_steps(
    views: Array,
    noise: Array,
    thresholds: Array,
    order: Array,
    distances: Array,
    volumes: Array,
    is_sparse: bool,
) -> Array:
    """(views, thresholds, verdict), all 0 where a side is too small or is no region. NaN is no threshold."""
    verdicts = np.zeros((*thresholds.shape, PLACES + 1))
    for row in range(len(views)):
        seen = np.zeros(views.shape[1] + 1, np.bool_)
        for column in range(thresholds.shape[1]):
            side = views[row] > thresholds[row, column]
            high, verdict = side.sum(), verdicts[row, column]
            if min(high, len(side) - high) < FEWEST_RUNS or seen[high]:
                continue
            seen[high] = True
            verdict[COHERENCE] = min(
                _coherence(side, True, order, volumes, is_sparse),
                _coherence(side, False, order, volumes, is_sparse),
            )
            if verdict[COHERENCE] > 0:
                _judge(
                    views[row],
                    noise[row],
                    side,
                    crossings(side, order, distances),
                    order,
                    distances,
                    volumes,
                    verdict,
                )
    return verdicts


@kernel()
def judge_sides(
    views: Array, noise: Array, side: Array, order: Array, distances: Array, volumes: Array, is_sparse: bool
) -> Array:
    """(views, verdict) along one given border, whichever side is the higher in each view."""
    verdicts = np.zeros((len(views), PLACES + 1))
    verdicts[:, COHERENCE] = min(
        _coherence(side, True, order, volumes, is_sparse), _coherence(side, False, order, volumes, is_sparse)
    )
    pairs = crossings(side, order, distances)
    turned = np.ascontiguousarray(pairs[:, ::-1])
    for row, view in enumerate(views):
        rising = np.median(view[pairs[:, 1]] - view[pairs[:, 0]]) >= 0
        _judge(view, noise[row], side, pairs if rising else turned, order, distances, volumes, verdicts[row])
    return verdicts
