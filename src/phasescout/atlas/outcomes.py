"""What a run would show, in more detail than its phase: which of the coexisting states, or which failure."""

import numpy as np
import pandas as pd

from phasescout.atlas.findings import LEAST_IMPORTANCE, Findings
from phasescout.atlas.occurrence import occurrence
from phasescout.atlas.tables import free_name
from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.phases.local import nearest

TINY = np.finfo(float).tiny
FAILURE_COLUMNS = ["reason", "runs", "example", "share", "share_error", "knobs", "occurs"]
STATE_COLUMNS = ["state", "fraction", "error", "phase", "run"]


def counts(findings: Findings, points: Array) -> Array:
    found, works = np.zeros(len(points), int), findings.works_at(points)
    if works.any():
        found[works] = findings.basins.counts(points[works])
    return found


def in_detail(findings: Findings, points: Array, by_phase: pd.DataFrame, by: str) -> pd.DataFrame:
    """Share out the chance of success among the states, or that of failure among the reasons."""
    failed, phases = by_phase["failed"], by_phase.drop(columns="failed")
    if by == "state" and findings.phases:
        fractions = pd.DataFrame(findings.basins.fractions(points)[0], by_phase.index)
        return fractions.mul(1 - failed, axis=0).assign(failed=failed)
    if by == "reason" and (causes := findings.causes):
        parts = pd.DataFrame({cause.reason: cause.chances(points) + TINY for cause in causes}, by_phase.index)
        return pd.concat([phases, parts.mul(failed / parts.sum(axis=1), axis=0)], axis=1)
    if by not in ("phase", "state", "reason"):
        raise InputError(f'by is {by!r}. Give "phase", "state" or "reason".')
    return phases if by == "reason" else by_phase


def states_table(findings: Findings, point: Array) -> pd.DataFrame:
    """At one point, given as (1, knobs). A state's phase and features are those of its nearest run."""
    states, good, rows = findings.states, np.flatnonzero(~findings.failed), []
    if findings.works_at(point)[0]:
        (fractions,), (errors,) = findings.basins.fractions(point)
        for state in np.flatnonzero(fractions):
            own = np.flatnonzero(states.labels == state)
            run = own[nearest(states.places[own], states.metric(point), 1)[1].item()]
            found = findings.labels[good[run]], findings.ids[good[run]]
            features = [values[run] for values in states.telling.values()]
            rows.append([state, fractions[state], errors[state], *found, *features])
    table = pd.DataFrame(
        rows, columns=STATE_COLUMNS + [free_name(name, STATE_COLUMNS) for name in states.telling]
    )
    return table.sort_values("fraction", ascending=False, ignore_index=True)


def failures_table(findings: Findings) -> pd.DataFrame:
    """The reasons share out the space in which runs fail, in proportion to their own regions."""
    rows, names = [], np.array(findings.space.names)
    for cause in findings.causes:
        importance = cause.predictor.importance if cause.predictor else np.zeros(len(names))
        knobs = names[np.argsort(-importance)][: np.sum(importance >= LEAST_IMPORTANCE)].tolist()
        where = occurrence(findings, cause.rows, knobs) if knobs else "no knob is seen to decide it"
        example = findings.ids[cause.rows[0]]
        rows.append([cause.reason, len(cause.rows), example, *cause.share(findings.probes), knobs, where])
    table = pd.DataFrame(rows, columns=FAILURE_COLUMNS)
    if total := table["share"].sum():
        table["share"] *= findings.shares.share[findings.failure] / total
    return table
