"""The findings as tables."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from phasescout.atlas.fading import has_faded
from phasescout.atlas.findings import Findings
from phasescout.atlas.occurrence import occurrence, ranges
from phasescout.atlas.wording import rerun_text
from phasescout.base.arrays import Array, stream
from phasescout.base.failures import by_cause
from phasescout.phases.tracing import LARGEST_ERROR, Trace, trace

PROBES, MOST_POINTS = 4096, 1000
CLOSEST_POINTS = 0.005
"""Of the ranges. Points of one boundary lie no closer together."""
PHASE_COLUMNS = {
    "phase": "int64",
    "description": "object",
    "runs": "int64",
    "representative": "int64",
    "share": "float64",
    "share_error": "float64",
    "occurs": "object",
    "ranges": "object",
    "reruns": "int64",
    "multistable": "boolean",
    "check": "object",
    "doubt": "object",
    "name": "object",
    "score": "float64",
}


def runs_table(findings: Findings) -> pd.DataFrame:
    space, ids = findings.space, findings.ids.tolist()
    # A knob at a time: as Python floats, the values of 100 knobs would take four times the memory.
    parameters = {
        name: pd.Series([axis.decode(unit) for unit in units.tolist()])
        for (name, axis), units in zip(space.axes.items(), findings.points.T, strict=True)
    }
    parameters |= {name: pd.Series([value] * len(ids)) for name, value in space.fixed.items()}
    return pd.DataFrame(
        {
            "id": ids,
            **parameters,
            "status": np.where(findings.failed, "failed", "ok"),
            "reason": [findings.reasons.get(run, "") for run in ids],
            "phase": phase_column(findings, findings.labels),
            free_name("repeat_of", parameters): pd.array([findings.repeats.get(run) for run in ids], "Int64"),
        }
    )


def phase_column(findings: Findings, labels: Array) -> pd.arrays.IntegerArray:
    """A failure has no phase."""
    return pd.arrays.IntegerArray(labels.astype(np.int64), labels == findings.failure)


def phases_table(findings: Findings) -> pd.DataFrame:
    rows = [
        (
            number,
            phase.description,
            len(phase.rows),
            findings.ids[phase.representative],
            findings.shares.share[number],
            findings.shares.error[number],
            occurrence(findings, phase.rows),
            ranges(findings, phase.rows),
            phase.check.reruns,
            phase.check.multistable,
            rerun_text(phase.check),
            phase.doubt,
            phase.name,
            phase.score,
        )
        for number, phase in enumerate(findings.phases)
    ]
    return pd.DataFrame(rows, columns=list(PHASE_COLUMNS)).astype(PHASE_COLUMNS)


def order_parameters_table(findings: Findings) -> pd.DataFrame:
    rows = [
        (name, order.separates, *order.medians)
        for name, order in zip(findings.order_values, findings.order_parameters, strict=True)
    ]
    medians = [f"phase {number}" for number in range(len(findings.phases))]
    return pd.DataFrame(rows, columns=["name", "separates", *medians])


def traced_boundaries(findings: Findings) -> dict[tuple[int, int], Trace]:
    """For each two phases that meet, points at which the prediction changes from one to the other."""
    space = findings.space
    traced = trace(findings.predictor, space, space.even(PROBES, stream(0, "boundaries")), MOST_POINTS)
    # A wall's own doubt takes its scales as known, though these too were learned from the runs.
    scales, fewest = (
        len(findings.knobs_that_matter) + 2,
        np.bincount(findings.labels)[traced.pairs].min(axis=1),
    )
    # In a gap between whole numbers the boundary may lie anywhere: on average, 1/√3 of it from either end.
    errors = np.hypot(traced.errors * np.sqrt(1 + scales / fewest), traced.gaps / np.sqrt(3))
    traced = replace(traced, errors=np.minimum(errors, LARGEST_ERROR))
    return {
        (one, other): traced.of((traced.pairs == (one, other)).all(axis=1)).thinned(CLOSEST_POINTS)
        for one, other in np.unique(traced.pairs[traced.pairs[:, 1] < findings.failure], axis=0).tolist()
    }


def boundaries_table(findings: Findings) -> pd.DataFrame:
    space, rows = findings.space, []
    names = {pair: order.name for order in findings.order_parameters for pair in order.shows}
    own = [free_name(name, space.names) for name in ("one", "other", "kind", "order_parameter", "error")]
    for (one, other), part in traced_boundaries(findings).items():
        kind = findings.kind_of((one, other))
        faded = has_faded(findings, (one, other), part.points)
        rows += [
            [one, other, None if is_faded else kind and str(kind), names.get((one, other)), *row]
            for is_faded, *row in zip(faded, *space.columns(part.points).values(), part.errors, strict=True)
        ]
    return pd.DataFrame(rows, columns=[*own[:-1], *space.names, own[-1]])


def free_name(column: str, parameters: Collection[str]) -> str:
    """A parameter keeps its name, and a column of ours gives way."""
    while column in parameters:
        column += "_"
    return column


def knobs_table(findings: Findings) -> pd.DataFrame:
    knobs = findings.ranked_knobs
    return pd.DataFrame(
        {
            "parameter": knobs,
            "importance": np.sort(findings.importance)[::-1],
            "matters": np.arange(len(knobs)) < len(findings.knobs_that_matter),
        }
    )


def common_reasons(findings: Findings) -> list[tuple[str, int]]:
    """Each cause of failure with its number of runs, the commonest first."""
    return [(cause, len(runs)) for cause, runs in by_cause(findings.reasons)]
