"""From a study's runs to its phases: what the finder is shown, for the search and the atlas alike."""

import math
from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.hashing import short_hash
from phasescout.base.threads import one_thread
from phasescout.features.protocol import Features
from phasescout.phases.coordinates import embed
from phasescout.phases.layout import RESOLUTION
from phasescout.phases.protocol import Partition, PhaseFinder
from phasescout.phases.relevance import knob_weights
from phasescout.space.axes import Choice, Integer
from phasescout.space.space import Space

FIRST_COUNT = 30
GROWTH = 1.2
"""Finding them whenever the study has grown by this factor keeps the cost per run flat."""
IDLE, FULL = 0.05, 0.35
"""A knob with a learned weight below the first is left out of distances; above the second it counts fully."""


@dataclass(frozen=True)
class Phases:
    partition: Partition
    behaviour: Array
    """Coordinates in which distance means difference of behaviour."""
    knobs: Array
    """The length of each knob's range in distances between runs."""

    @property
    def labels(self) -> Array:
        return self.partition.labels

    @property
    def count(self) -> int:
        return int(self.labels.max(initial=-1)) + 1


_latest: dict[tuple[object, ...], Phases] = {}
"""The search, the reruns, the progress bar and the atlas often ask about the same runs in turn."""


def stage(runs: int, parts: int = 1) -> int:
    """A growing study's phases are found anew whenever this rises. Finer `parts` rise at those sizes too."""
    return math.floor(parts * math.log(max(runs, 1) / FIRST_COUNT, GROWTH))


def places_of(points: Array, knobs: Array, space: Space) -> Array:
    """No run can lie between two whole numbers or two choices, so they count as no farther apart than the
    resolution. A trend over several whole numbers is then a slope, and only a larger change is a step."""
    columns = []
    for axis, units, length in zip(space.axes.values(), space.snap(points).T, knobs, strict=True):
        if isinstance(axis, Choice):
            chosen = np.unique(units, return_inverse=True)[1]
            columns.append(length * RESOLUTION / 2 * np.eye(chosen.max() + 1)[chosen])
        else:
            notches = axis.high - axis.low + 1 if isinstance(axis, Integer) else np.inf
            columns.append(length * min(1.0, 0.9 * RESOLUTION * notches) * units[:, None])
    places = np.hstack(columns)
    return places[:, np.ptp(places, axis=0) > 0] if np.ptp(places) else places


@one_thread()
def find_phases(
    features: Features,
    points: Array,
    space: Space,
    finder: PhaseFinder | None = None,
    learning_knobs: bool = True,
) -> Phases:
    """`points` lie in the unit cube. Phases are numbered from 0 by their number of runs."""
    from phasescout.phases.finder import find_borders

    arrays = points, features.values, features.noise, features.trust, features.regimes
    key = space, finder, learning_knobs, *(short_hash(each.tobytes()) for each in arrays)
    if (found := _latest.get(key)) is not None:
        return found
    behaviour, knobs = embed(features), np.ones(space.dimensions)
    if not len(points):
        return Phases(Partition(np.empty(0, int), {}, []), behaviour, knobs)
    if learning_knobs:
        knobs = np.clip((knob_weights(points, behaviour) - IDLE) / (FULL - IDLE), 0, 1)
    partition = (finder or find_borders)(places_of(points, knobs, space), *arrays[1:])
    _latest.clear()
    _latest[key] = found = Phases(partition, behaviour, knobs)
    return found
