"""From a study's runs to its atlas."""

from itertools import count

import numpy as np
from numpy.random import Generator

from phasescout.arrays import Array, stream
from phasescout.atlas.atlas import Atlas
from phasescout.atlas.findings import Findings, Phase
from phasescout.axes import Choice
from phasescout.errors import InputError
from phasescout.library import Status
from phasescout.phases.checks import FAILED, check_phases
from phasescout.phases.exemplars import exemplars
from phasescout.phases.find import embed, find_phases
from phasescout.phases.order_parameters import find_order_parameters
from phasescout.phases.predict import Predictor
from phasescout.phases.shares import estimate_shares
from phasescout.space import Space
from phasescout.study import Study

PROBES = 20_000
FEWEST_PROBES = 200
MOST_TRIES = 200_000
LATENT_AXES = 4


def build_atlas(study: Study) -> Atlas:
    """A snapshot: runs that are told later do not change it."""
    return Atlas(_survey(study), study)


def _survey(study: Study) -> Findings:
    library, space, feature_map = study.library, study.space, study.feature_map
    ids = np.flatnonzero(library.status != Status.PENDING)
    if not len(ids):
        raise InputError("No run has finished, so there is nothing to map. Tell the study a result first.")
    points = library.points[ids]
    good = np.flatnonzero(library.status[ids] == Status.OK)
    features = library.features[ids[good]]
    found, coordinates = np.empty(0, int), np.empty((0, 0))
    if len(good):
        found = find_phases(features, points[good], feature_map)
        coordinates = embed(features, feature_map)
    phase_count = int(found.max(initial=-1)) + 1
    labels = np.full(len(ids), phase_count)
    labels[good] = found

    choices = [len(axis.values) if isinstance(axis, Choice) else 0 for axis in space.axes.values()]
    predictor = Predictor(space.snap(points), labels, choices, stream(study.seed, "predictor"))
    outcome = dict(zip(ids.tolist(), np.where(labels == phase_count, FAILED, labels).tolist(), strict=True))
    checks = check_phases(phase_count, outcome, study.repeats)
    checked = np.flatnonzero(np.isin(ids[good], list(study.repeats.values())))
    phases = [
        Phase(
            feature_map.describe(features[found == phase], features),
            good[found == phase],
            int(good[row]),
            checks[phase],
        )
        for phase, row in enumerate(exemplars(coordinates, found, points[good], checked))
    ]
    order_parameters = []
    if phase_count > 1:
        order_parameters = find_order_parameters(features, feature_map.coordinates(features), found)
    names = feature_map.names(features.shape[1]) if order_parameters else []
    return Findings(
        space=space,
        ids=ids,
        points=points,
        labels=labels,
        reasons=dict(library.reasons),
        repeats=dict(study.repeats),
        pending=len(library) - len(ids),
        phases=phases,
        latent=_in_rows(_main_directions(coordinates), good, len(ids)),
        order_parameters=order_parameters,
        order_values={
            names[order.feature]: _in_rows(features[:, order.feature], good, len(ids))
            for order in order_parameters
        },
        predictor=predictor,
        shares=estimate_shares(predictor, space.snap(_probes(space, stream(study.seed, "probes")))),
    )


def _probes(space: Space, rng: Generator) -> Array:
    """Allowed points, even in the unit cube, so that each decade of a logarithmic range counts alike."""
    batches = []
    for tries in count(PROBES, PROBES):
        # A Latin hypercube: along each single knob, the probes are evenly spaced.
        batch = rng.permuted(np.tile(np.arange(0.5, PROBES)[:, None] / PROBES, space.dimensions), axis=0)
        if space.constraint is None:
            return batch
        batches.append(batch[[space.allows(point) for point in batch]])
        if sum(map(len, batches)) >= PROBES // 4 or tries >= MOST_TRIES:
            break
    missing = max(FEWEST_PROBES - sum(map(len, batches)), 0)
    return np.concatenate([*batches, space.sample(missing, rng)])


def _main_directions(coordinates: Array) -> Array:
    """Principal components: at least two, so that there is always a map."""
    if not coordinates.size:
        return np.zeros((len(coordinates), 2))
    centred = coordinates - coordinates.mean(axis=0)
    sample = centred[:: len(centred) // 2000 + 1]
    components = centred @ np.linalg.svd(sample, full_matrices=False).Vh[:LATENT_AXES].T
    return np.pad(components, ((0, 0), (0, max(2 - components.shape[1], 0))))


def _in_rows(values: Array, rows: Array, count: int) -> Array:
    spread = np.full((count, *values.shape[1:]), np.nan)
    spread[rows] = values
    return spread
