"""Counting a growing study's phases now and then, and choosing the runs that try other starts."""

import math

import numpy as np

from phasescout.base.arrays import Array, stream
from phasescout.phases.exemplars import exemplars
from phasescout.phases.find import GROWTH, Phases, stage
from phasescout.phases.local import Metric
from phasescout.phases.states import find_states
from phasescout.strategies.known import known_phases
from phasescout.strategies.scout import ScoutStrategy
from phasescout.strategies.scouting.starts import contested, outline
from phasescout.study.study import Study

SEEDS = 3
MOST_SHARE = 0.1
"""Of a study's runs, the most that may be reruns."""
LARGEST_FAMILY = 1 + 4 * SEEDS
HUNTING = 0.4
"""The hunt pauses while the places that were rerun number this many times the root of the runs."""
OUTLINING = 0.5
"""While states coexist in a part of the space, this share of the scout's new runs goes to its edge."""


def is_due(study: Study) -> bool:
    return stage(len(study.library)) > max(stage(study.planned_at), -1)


def phases_so_far(study: Study) -> Phases:
    """Of the good runs."""
    return known_phases(study.library, study.library.good, study.feature_map, study.space)[1].phases


def other_starts(study: Study, found: Phases) -> tuple[Array, Array]:
    """The ids to run again, `SEEDS` times each, and new points at the edge of coexistence."""
    library, good, repeats = study.library, study.library.good, study.repeats
    points, added = library.points[good], np.empty((0, study.space.dimensions))
    if not found.count:
        return np.empty(0, np.int64), added
    features = study.feature_map.read(library.features[good], library.feature_names)
    states = find_states(
        features, study.feature_map.credence(features.names), points, Metric(study.space, found.knobs)
    )
    if isinstance(study.strategy, ScoutStrategy):
        count, rng = int(OUTLINING * (GROWTH - 1) * len(library)), stream(study.seed, "outline", len(library))
        added = outline(states, points, np.isin(good, library.accepted), count, rng)

    suspects = [
        each.rows[0] for each in states.families if each.is_suspect and len(each.rows) < LARGEST_FAMILY
    ]
    checked = found.labels[np.isin(good, [*repeats, *repeats.values()])]
    typical = np.delete(exemplars(found.behaviour, found.labels, points), checked)
    room = (MOST_SHARE * len(library) - len(repeats)) / SEEDS
    rows = [*typical, *suspects][: max(int(room), 0)]
    hunts = min(room, HUNTING * math.sqrt(len(library)) - len(set(repeats.values())))
    rows += contested(states, int(hunts) - len(rows))
    originals = dict.fromkeys(repeats.get(run, run) for run in good[np.array(rows, int)].tolist())
    return np.repeat(np.array(list(originals), np.int64), SEEDS), added
