"""From a study's runs to its atlas."""

from statistics import mode

import numpy as np

from phasescout.atlas.atlas import Atlas
from phasescout.atlas.descriptions import descriptions, doubt, shared_words, units_of
from phasescout.atlas.edits import EditInForce, edits_in_force
from phasescout.atlas.findings import Findings, Phase
from phasescout.base.arrays import Array, stream
from phasescout.base.errors import InputError
from phasescout.base.threads import one_thread
from phasescout.features.protocol import Features
from phasescout.features.ready import ReadyMap
from phasescout.phases.checks import FAILED, check_phases
from phasescout.phases.editing import Edited
from phasescout.phases.exemplars import exemplars
from phasescout.phases.layout import evenly_spread
from phasescout.phases.local import Metric
from phasescout.phases.order_parameters import OrderParameter, find_order_parameters
from phasescout.phases.predict import Predictor
from phasescout.phases.protocol import Partition
from phasescout.phases.shares import estimate_shares
from phasescout.phases.states import States, find_states, no_states
from phasescout.strategies.known import known_phases
from phasescout.strategies.library import Status
from phasescout.study.colours import Colours
from phasescout.study.study import Study

PROBES = 2**14
LATENT_AXES = 4
WORDED = 100
"""At most this many runs of a phase are put to the tests of words."""


@one_thread()
def build_atlas(study: Study, colours: Colours) -> Atlas:
    """A snapshot: runs that are told later do not change it."""
    return Atlas(_findings(study, colours), study)


def _findings(study: Study, colours: Colours) -> Findings:
    library, space = study.library, study.space
    ids = np.flatnonzero(library.status != Status.PENDING)
    if not len(ids):
        raise InputError("No run has finished, so there is nothing to map. Tell the study a result first.")
    points = library.points[ids]
    good = np.flatnonzero(library.status[ids] == Status.OK)
    phases: list[Phase] = []
    edits: list[EditInForce] = []
    order_parameters: list[OrderParameter] = []
    partition, behaviour = Partition(np.empty(0, int), {}, []), np.empty((0, 0))
    states = no_states(space)
    if len(good):
        features, edited = known_phases(library, ids[good], study.feature_map, space)
        partition, behaviour = edited.phases.partition, edited.phases.behaviour
        order_parameters = find_order_parameters(
            features, partition, study.feature_map.obscurity(features.names)
        )
        texts = _descriptions(study, ids[good], features, partition.labels, order_parameters)
        credence = study.feature_map.credence(features.names)
        states = find_states(features, credence, points[good], Metric(space, edited.phases.knobs))
        phases = _phases(
            study, good, ids[good], edited, states, texts, colours.of_phases(ids[good], partition.labels)
        )
        edits = edits_in_force(library.edits, edited, ids[good], space)
    labels = np.full(len(ids), len(phases))
    labels[good] = partition.labels
    predictor = Predictor(space.snap(points), labels, space.choices, stream(study.seed, "predictor"))
    return Findings(
        space=space,
        ids=ids,
        points=points,
        labels=labels,
        reasons=dict(library.reasons),
        repeats=dict(study.repeats),
        pending=len(library) - len(ids),
        phases=phases,
        borders={pair: border.between(good) for pair, border in partition.borders.items()},
        latent=_in_rows(_main_directions(behaviour), good, len(ids)),
        order_parameters=order_parameters,
        order_values={each.name: _in_rows(each.values, good, len(ids)) for each in order_parameters},
        predictor=predictor,
        shares=estimate_shares(predictor, space.even(PROBES, stream(study.seed, "probes"))),
        edits=edits,
        is_labelled=study.kind == "label",
        seed=study.seed,
        states=states,
    )


def _descriptions(
    study: Study, ids: Array, features: Features, labels: Array, order_parameters: list[OrderParameter]
) -> list[str]:
    """A phase's words and numbers are those of runs spread over it, and not of a pile at its edge."""
    library, feature_map = study.library, study.feature_map
    members = [np.flatnonzero(labels == phase) for phase in range(labels.max() + 1)]
    spread = [
        rows[evenly_spread(library.points[ids[rows]], min(len(rows) // 3 + 3, len(rows), WORDED))]
        for rows in members
    ]
    if isinstance(feature_map, ReadyMap):
        said = [feature_map.words(library.features[ids[rows]], library.feature_names) for rows in spread]
    else:  # a user's own regimes may compare a run with all the others
        every = feature_map.words(library.features[ids], library.feature_names)
        said = [every[rows] for rows in members]
    words = [shared_words(each) for each in said]
    quoted = [feature_map.quoted(each, features.names) for each in words]
    units = units_of(features, study.time_unit)
    return descriptions(features, labels, np.concatenate(spread), words, quoted, order_parameters, units)


def _phases(
    study: Study,
    rows: Array,
    ids: Array,
    edited: Edited,
    states: States,
    texts: list[str],
    colours: list[int],
) -> list[Phase]:
    """The arrays have an entry for each good run; `rows` gives its place among all finished runs."""
    found, scores = edited.phases, study.scores
    labels, failed = found.labels, np.flatnonzero(study.library.status == Status.FAILED)
    outcome = dict(zip(ids.tolist(), labels.tolist(), strict=True)) | dict.fromkeys(failed.tolist(), FAILED)
    checks = check_phases(len(texts), outcome, study.repeats, states.families, ids, states.is_measured)

    # A run stands for its phase best if it is known to give that phase again.
    repeats = study.repeats.items()
    fickle = {run for rerun, run in repeats if outcome.get(rerun) != outcome.get(run)}
    steady = np.flatnonzero(np.isin(ids, [run for _, run in repeats if run not in fickle]))
    chosen = exemplars(found.behaviour, labels, study.library.points[ids], steady)
    return [
        Phase(
            found=texts[phase],
            rows=rows[labels == phase],
            representative=int(rows[chosen[phase]]),
            check=checks[phase],
            doubt=doubt(phase, found.partition),
            name=name,
            colour=colours[phase],
            score=mode(scores.get(run, 1.0) for run in ids[labels == phase].tolist()),
        )
        for phase, name in enumerate(edited.names)
    ]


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
