"""What the scout makes of the runs so far: their phases, the finder's open questions, and what is rare."""

from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.protocol import FeatureMap
from phasescout.phases.coordinates import embed
from phasescout.phases.layout import squared_distances
from phasescout.phases.protocol import Border
from phasescout.phases.relevance import FLOOR
from phasescout.space.space import Space
from phasescout.strategies.known import known_phases
from phasescout.strategies.library import Library, Status
from phasescout.strategies.scouting.tactics import Tactics

SAME_VARIETY = 0.15
"""Runs closer than this in behaviour count as the same, so that chaos does not look new for ever."""
REFERENCES = 300
VARIETY_FROM = 700
"""Rare varieties are sought from this run on. They lie at the edges of phases, which slows discovery."""
ODD = 0.5
"""A run this far in behaviour from all but a few of its phase may be the first sight of another."""
FEW = 4


@dataclass(frozen=True, eq=False)
class Outlook:
    """A row for each run in view. Failed runs form the last phase and the last group, which get no runs."""

    points: Array
    phase: Array
    group: Array
    """A phase, or runs that are unlike the rest of theirs, but perhaps too few for the finder to judge."""
    behaviour: Array
    novelty: Array
    """One over the number of runs that behave alike; 0 for a failed run."""
    parent: Array
    """Whether steering accepted the run."""
    shares: Array
    """How many runs each group should get, relative to the others."""
    knobs: Array
    """The weight of each knob in distances between points."""
    questions: list[Border]
    """Borders that more runs could settle, with their crossings as rows of this outlook."""

    @property
    def failed(self) -> Array:
        return self.group == len(self.shares) - 1


def novelty_of(behaviour: Array) -> Array:
    stride = int(np.ceil(len(behaviour) / REFERENCES))
    alike = np.exp(-np.minimum(squared_distances(behaviour, behaviour[::stride]) / (2 * SAME_VARIETY**2), 30))
    others = alike.sum(axis=1)
    others[::stride] -= 1
    return 1 / (1 + stride * np.maximum(others, 0))


def odd_runs(behaviour: Array, labels: Array) -> Array:
    odd = np.zeros(len(labels), bool)
    for label in np.flatnonzero(np.bincount(labels) > 4 * FEW):
        inside = behaviour[labels == label]
        gaps = np.sqrt(np.partition(squared_distances(inside, inside), FEW, axis=1)[:, FEW])
        odd[labels == label] = gaps > max(ODD, 3 * np.median(gaps))
    return odd


def groups_of(labels: Array, words: Array, behaviour: Array) -> Array:
    """A run goes with those of its phase or of its words, whichever are fewer, or with its phase's odd runs.

    Words only say where to look. Whether there is a phase there is for the finder to decide.
    """
    said, is_odd = np.unique(words, return_inverse=True)[1], odd_runs(behaviour, labels)
    by_words = (np.bincount(said)[said] < np.bincount(labels)[labels]) & ~is_odd
    keys = np.column_stack([np.where(by_words, said, labels), by_words, is_odd])
    return np.unique(keys, axis=0, return_inverse=True)[1].ravel()


def take_outlook(
    library: Library, ids: Array, feature_map: FeatureMap, space: Space, tactics: Tactics
) -> Outlook:
    """Of the finished runs `ids`, in rising order, of which at least one is accepted."""
    good = np.flatnonzero(library.status[ids] == Status.OK)
    stored, points = library.features[ids[good]], library.points[ids]
    features, edited = known_phases(library, ids[good], feature_map, space, tactics.learning_knobs)
    # Where the user has said what one phase is, other words are no lead.
    found, words = (
        edited.phases,
        np.where(edited.is_fixed, "", feature_map.words(stored, library.feature_names)),
    )
    groups = groups_of(found.labels, words, found.behaviour)

    def of_all(values: Array, failed: float) -> Array:
        spread = np.full((len(ids), *values.shape[1:]), failed, values.dtype)
        spread[good] = values
        return spread

    novelty, seeking = np.empty(len(good)), tactics.seeking_variety and ids[-1] > VARIETY_FROM
    variety = embed(features, feature_map.is_variety(features.names))
    for group in range(groups.max() + 1):
        inside = groups == group
        novelty[inside] = novelty_of(variety[inside]) if seeking else 1 / inside.sum()
    parent = np.isin(ids, library.accepted)
    kept = np.bincount(groups, parent[good]) / np.bincount(groups)
    shares = kept * np.bincount(groups, novelty) ** np.interp(ids[-1], (VARIETY_FROM, 2000), (0.0, 0.7))
    unsettled = [border for border in found.partition.borders.values() if not border.is_settled]
    return Outlook(
        points=points,
        phase=of_all(found.labels, found.labels.max() + 1),
        group=of_all(groups, groups.max() + 1),
        behaviour=of_all(found.behaviour.astype(np.float32), 0),
        novelty=of_all(novelty, 0),
        parent=parent,
        shares=np.append(shares, 0.0),
        knobs=np.maximum(found.knobs, FLOOR),
        questions=[each.between(good) for each in (*unsettled, *found.partition.suspects)],
    )
