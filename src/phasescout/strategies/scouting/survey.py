"""What the scout makes of the runs so far: their phases, how novel each is, and which knobs matter."""

from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.features.protocol import FeatureMap
from phasescout.phases.find import graded, label_phases
from phasescout.phases.gaps import squared_distances
from phasescout.phases.relevance import knob_weights
from phasescout.strategies.library import Library, Status
from phasescout.strategies.scouting.tactics import Tactics

RESOLUTION = 0.15
"""Runs closer than this in behaviour count as the same, so that chaos does not look new for ever."""
REFERENCES = 300
KINSHIP = 0.2
"""n phases of one family (period 1, 2, 3 …) each get n to the minus this of a share."""
VARIETY_FROM = 900
"""Rare varieties are sought from this run on. They lie at the edges of phases, which slows discovery."""


@dataclass(frozen=True)
class Survey:
    """A row for each surveyed run. Failed runs form the last phase, which is owed nothing."""

    points: Array
    phase: Array
    behaviour: Array
    novelty: Array
    """One over the number of runs that behave alike; 0 for a failed run."""
    parent: Array
    """Whether steering accepted the run."""
    shares: Array
    """How many runs each phase should get, relative to the others."""
    knobs: Array
    """The weight of each knob in distances between points."""

    @property
    def failed(self) -> Array:
        return self.phase == len(self.shares) - 1


def novelty_of(behaviour: Array) -> Array:
    stride = int(np.ceil(len(behaviour) / REFERENCES))
    alike = np.exp(-np.minimum(squared_distances(behaviour, behaviour[::stride]) / (2 * RESOLUTION**2), 30))
    others = alike.sum(axis=1)
    others[::stride] -= 1
    return 1 / (1 + stride * np.maximum(others, 0))


def fair_shares(labels: Array, regimes: Array, accepted: Array, novelty: Array, runs: int) -> Array:
    """Even at first, but for kinship and steering. Once all are well served, varied phases get more."""
    families = [name.split(",")[0] for name in regimes[np.unique(labels, return_index=True)[1]]]
    kin = np.array([families.count(family) for family in families])
    kept = np.bincount(labels, accepted) / np.bincount(labels)
    varieties = np.bincount(labels, novelty)
    return kept * kin**-KINSHIP * varieties ** np.interp(runs, (VARIETY_FROM, 2000), (0.0, 0.7))


def take_survey(library: Library, ids: Array, feature_map: FeatureMap, tactics: Tactics) -> Survey:
    """Survey the finished runs `ids`, in rising order, of which at least one is accepted."""
    good = library.status[ids] == Status.OK
    features, points = library.features[ids[good]], library.points[ids]
    regimes, coordinates = feature_map.regimes(features), feature_map.coordinates(features)
    shapes = graded(coordinates, feature_map)
    behaviour, phase = np.zeros((len(ids), shapes.shape[1]), np.float32), np.full(len(ids), -1)
    behaviour[good], phase[good] = shapes, np.unique(regimes, return_inverse=True)[1]
    knobs = knob_weights(points, behaviour, phase) if tactics.learning_knobs else np.ones(points.shape[1])
    labels = label_phases(phase[good], coordinates, points[good] * knobs, feature_map)
    phase[good], phase[~good] = labels, labels.max() + 1

    novelty, seeking = np.zeros(len(ids)), tactics.seeking_variety and ids[-1] > VARIETY_FROM
    for label in range(labels.max() + 1):
        inside = phase == label
        novelty[inside] = novelty_of(behaviour[inside]) if seeking else 1 / inside.sum()
    parent = np.isin(ids, library.accepted)
    shares = fair_shares(labels, regimes, parent[good], novelty[good], int(ids[-1]))
    return Survey(points, phase, behaviour, novelty, parent, np.append(shares, 0.0), knobs)
