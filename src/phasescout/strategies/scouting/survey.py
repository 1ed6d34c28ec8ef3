"""What the scout makes of the runs so far: their phases, how novel each is, and which knobs matter."""

from dataclasses import dataclass

import numpy as np

from phasescout.arrays import Array
from phasescout.features.protocol import FeatureMap
from phasescout.library import Library, Status
from phasescout.phases.find import graded, label_phases
from phasescout.phases.gaps import squared_distances
from phasescout.phases.relevance import knob_weights

T = dict(res=0.15, var=0.6, fam=0.3, knobs=1)
RESOLUTION = 0.15
"""Runs closer than this in behaviour count as the same, so that chaos does not look new for ever."""
REFERENCES = 400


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
    """The share of all runs that each phase should get."""
    knobs: Array

    @property
    def failed(self) -> Array:
        return self.phase == len(self.shares) - 1


def novelty_of(behaviour: Array) -> Array:
    references = behaviour[:: int(np.ceil(len(behaviour) / REFERENCES))]
    alike = np.exp(squared_distances(behaviour, references) * np.float32(-0.5 / T["res"]**2))
    stride = len(behaviour) / len(references)
    # A reference run meets itself, which must not count as `stride` runs.
    alike[alike > 1 - 1e-4] = 1 / stride
    return 1 / np.maximum(stride * alike.sum(axis=1), 1.0)


def fair_shares(families: Array, kept: Array) -> Array:
    """Even shares, except that n phases of one family (period 1, 2, 3 …) get only √n shares between them."""
    _, family, sizes = np.unique(families, return_inverse=True, return_counts=True)
    shares = kept / sizes[family] ** T["fam"]
    return shares / shares.sum()


def take_survey(library: Library, ids: Array, feature_map: FeatureMap) -> Survey:
    """Survey the finished runs `ids`, of which at least one is accepted."""
    good = library.status[ids] == Status.OK
    features, points = library.features[ids[good]], library.points[ids]
    regimes, coordinates = feature_map.regimes(features), feature_map.coordinates(features)
    names, regime = np.unique(regimes, return_inverse=True)
    shapes = graded(coordinates, feature_map)
    behaviour, phase = np.zeros((len(ids), shapes.shape[1]), np.float32), np.full(len(ids), -1)
    behaviour[good], phase[good] = shapes, regime
    knobs = knob_weights(points, behaviour, phase) ** T["knobs"]
    labels = label_phases(regime, coordinates, points[good] * knobs, feature_map)
    phase[good], phase[~good] = labels, labels.max() + 1

    novelty = np.zeros(len(ids))
    for label in range(labels.max() + 1):
        novelty[phase == label] = novelty_of(behaviour[phase == label])
    parent = np.isin(ids, library.accepted)
    families = np.array([name.split(",")[0] for name in names[regime[np.unique(labels, return_index=True)[1]]]])
    kept = np.bincount(labels, parent[good]) / np.bincount(labels)
    variety = np.bincount(labels, novelty[good])
    shares = fair_shares(families, kept * variety ** (T["var"] * np.clip((ids[-1] - 600) / 1400, 0, 1)))
    return Survey(points, phase, behaviour, novelty, parent, np.append(shares, 0.0), knobs)
