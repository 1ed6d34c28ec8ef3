"""Where runs from other starts tell most: where states may coexist, and at the edge of where they do."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.phases.layout import evenly_spread
from phasescout.phases.local import nearest, residuals
from phasescout.phases.states import NEIGHBOURS, States, neighbour_pairs
from phasescout.strategies.scouting.refining import FINE

MOST_SPREAD = 400
LEAST_MIXING = 0.05
"""In units of behaviour. A smooth change gives less."""
APART = 0.15
"""Of a knob's range. A place that has been rerun speaks for those within about this distance."""
REACH = 12
"""An edge is sought between a run and this many of its nearest."""
OUTWARDS = 0.1, 0.8
"""How far a new point lies on the way from the inner run to the outer."""
CANDIDATES = 8
"""For each point that is asked for."""


def contested(states: States, count: int) -> list[int]:
    """Up to `count` runs around which unlike behaviours pass for one state, away from those tried.

    The best is an odd run among odd runs: it is in the rarer state, and its reruns will show the other.
    Only evenly spread runs are judged: among those that a search piles on a boundary, any blur is a mixture.
    """
    even = evenly_spread(states.places, min(len(states.places) // 2, MOST_SPREAD))
    if count < 1 or len(even) <= 2 * NEIGHBOURS:
        return []
    places = states.places[even]
    oddness = np.linalg.norm(residuals(places, states.behaviour[even], states.labels[even]), axis=1)
    mixing = np.sqrt(oddness * oddness[nearest(places, places, NEIGHBOURS)[1]].mean(axis=1))
    tried, chosen = [int(family.rows[0]) for family in states.families], list[int]()
    for _ in range(count):
        distances = nearest(states.places[tried + chosen], places, 1)[0][:, 0] if tried + chosen else np.inf
        merits = mixing * np.minimum(distances / APART, 1)
        if merits.max() < LEAST_MIXING:
            break
        chosen.append(int(even[merits.argmax()]))
    return chosen


def outline(states: States, points: Array, wanted: Array, count: int, rng: Generator) -> Array:
    """Up to `count` points between `wanted` runs inside and outside of coexistence, the emptiest first.

    Each run that ends in the rarer state moves the edge outwards, so a new point is worth more than a rerun.
    """
    space, pairs = states.metric.space, neighbour_pairs(states.places, REACH)
    is_mixed = states.counts > 1
    pairs = pairs[(is_mixed[pairs].sum(axis=1) == 1) & wanted[pairs].any(axis=1)]
    if not len(pairs):
        return points[:0]
    inner, outer = pairs[is_mixed[pairs]], pairs[~is_mixed[pairs]]
    lengths = np.linalg.norm(states.places[inner] - states.places[outer], axis=1)
    drawn = rng.choice(len(pairs), CANDIDATES * count, p=lengths / lengths.sum())
    start, end = points[inner[drawn]], points[outer[drawn]]
    candidates = space.snap(start + rng.uniform(*OUTWARDS, (len(drawn), 1)) * (end - start))
    places = states.metric(candidates)
    room, chosen = nearest(states.places, places, 1)[0][:, 0], list[int]()
    while len(chosen) < count and room.max() > FINE:
        if space.allows(candidates[best := int(room.argmax())]):
            chosen.append(best)
        room = np.minimum(room, np.linalg.norm(places - places[best], axis=1))
    return candidates[chosen]
