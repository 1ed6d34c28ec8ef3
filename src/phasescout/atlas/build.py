"""From a study's runs to its atlas."""

from itertools import count

import numpy as np
from numpy.random import Generator

from phasescout.atlas.atlas import Atlas
from phasescout.atlas.findings import Findings, Phase
from phasescout.base.arrays import Array, stream
from phasescout.base.errors import InputError
from phasescout.features.protocol import FeatureMap
from phasescout.phases.checks import FAILED, check_phases
from phasescout.phases.exemplars import exemplars
from phasescout.phases.find import embed, find_phases
from phasescout.phases.order_parameters import OrderParameter, find_order_parameters
from phasescout.phases.predict import Predictor
from phasescout.phases.shares import estimate_shares
from phasescout.space.axes import Choice
from phasescout.space.space import Space
from phasescout.strategies.library import Status
from phasescout.study.study import Study

PROBES = 20_000
FEWEST_PROBES = 200
MOST_TRIES = 200_000
LATENT_AXES = 4


def build_atlas(study: Study) -> Atlas:
    """A snapshot: runs that are told later do not change it."""
    return Atlas(_survey(study), study)


def _survey(study: Study) -> Findings:
    library, space = study.library, study.space
    ids = np.flatnonzero(library.status != Status.PENDING)
    if not len(ids):
        raise InputError("No run has finished, so there is nothing to map. Tell the study a result first.")
    points = library.points[ids]
    good = np.flatnonzero(library.status[ids] == Status.OK)
    features = library.features[ids[good]]
    found, coordinates = np.empty(0, int), np.empty((0, 0))
    phases: list[Phase] = []
    order_parameters: dict[str, OrderParameter] = {}
    if len(good):
        found = find_phases(features, points[good], study.feature_map)
        coordinates = embed(features, study.feature_map)
        phases = _phases(study, good, ids[good], found, coordinates)
        order_parameters = _order_parameters(features, found, study.feature_map)
    labels = np.full(len(ids), len(phases))
    labels[good] = found
    choices = [len(axis.values) if isinstance(axis, Choice) else 0 for axis in space.axes.values()]
    predictor = Predictor(space.snap(points), labels, choices, stream(study.seed, "predictor"))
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
        order_parameters=list(order_parameters.values()),
        order_values={
            name: _in_rows(features[:, order.feature], good, len(ids))
            for name, order in order_parameters.items()
        },
        predictor=predictor,
        shares=estimate_shares(predictor, space.snap(_probes(space, stream(study.seed, "probes")))),
    )


def _phases(study: Study, rows: Array, ids: Array, labels: Array, coordinates: Array) -> list[Phase]:
    """The arrays have an entry for each good run; `rows` gives its place among all finished runs."""
    feature_map, features = study.feature_map, study.library.features[ids]
    failed = np.flatnonzero(study.library.status == Status.FAILED)
    outcome = dict(zip(ids.tolist(), labels.tolist(), strict=True)) | dict.fromkeys(failed.tolist(), FAILED)
    divides = [entry.divides for entry in feature_map.entries(features.shape[1])]
    state = dict(zip(ids.tolist(), feature_map.coordinates(features)[:, divides], strict=True))
    checks = check_phases(labels.max() + 1, outcome, study.repeats, state)

    # A run stands for its phase best if it is known to give that phase again.
    repeats = study.repeats.items()
    fickle = {run for rerun, run in repeats if outcome.get(rerun) != outcome.get(run)}
    steady = np.flatnonzero(np.isin(ids, [run for _, run in repeats if run not in fickle]))
    chosen = exemplars(coordinates, labels, study.library.points[ids], steady)
    return [
        Phase(
            feature_map.describe(features[labels == phase], features),
            rows[labels == phase],
            int(rows[row]),
            check,
        )
        for phase, (row, check) in enumerate(zip(chosen, checks, strict=True))
    ]


def _order_parameters(features: Array, labels: Array, feature_map: FeatureMap) -> dict[str, OrderParameter]:
    entries = feature_map.entries(features.shape[1])
    familiar = np.array([entry.quoted or entry.divides for entry in entries])
    found = find_order_parameters(features, feature_map.coordinates(features), labels, familiar)
    return {entries[order.feature].name: order for order in found}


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
