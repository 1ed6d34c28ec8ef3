"""The data that the page's scripts read. A *row* counts finished runs. Long arrays travel as base64."""

import json
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex

from phasescout.atlas.diagram import MARKERS, default_pair
from phasescout.atlas.findings import Findings
from phasescout.atlas.outcomes import failures_table
from phasescout.atlas.page.cuts import Cut, cuts
from phasescout.atlas.page.pictures import pictures
from phasescout.atlas.page.scales import literal, scales, typed
from phasescout.atlas.page.slices import TICKS, stacks
from phasescout.atlas.previews import Style
from phasescout.atlas.style import FAILURE_COLOUR, PALETTE
from phasescout.atlas.summary import Region, regions
from phasescout.atlas.wording import clipped, counted, percent, readable
from phasescout.base.arrays import Array
from phasescout.base.hashing import short_hash
from phasescout.phases.layout import nearest_rows
from phasescout.space.axes import Choice
from phasescout.study.edits import LONGEST_NAME
from phasescout.study.study import Study

DATA_BYTES = 13_500_000
"""For all that tells of the runs. Plotly takes 5 MB more."""
BASE64 = 3 / 4
"""The bytes in each of its letters."""
LONGEST_REASON = 400
SYMBOLS = {"o": "circle", "s": "square", "^": "triangle-up", "D": "diamond", "v": "triangle-down"}
COLOUR_STOPS = 17
NO_RUN = -1


def page_data(findings: Findings, study: Study) -> tuple[dict[str, Any], list[str]]:
    """The data, and each run's preview."""
    axes = scales(findings, study)
    names, first_latent = [each["name"] for each in axes], [each["group"] for each in axes].index("Behaviour")
    data = {
        **_runs(findings, study),
        **_states(findings),
        "regions": [_region(findings, region) for region in regions(findings)],
        "failure": findings.failure,
        "editCount": len(findings.edits),
        "longestName": LONGEST_NAME,
        "scales": axes,
        "axes": {
            "parameters": [names.index(name) for name in default_pair(findings)],
            "behaviour": [first_latent, first_latent + 1],
        },
        "decisive": list(map(names.index, findings.knobs_that_matter or findings.ranked_knobs[:2])),
        "parameters": _parameters(findings),
        "stacks": stacks(findings),
        "ticks": TICKS,
        "cuts": [_cut(findings, cut) for cut in cuts(findings)],
        "channels": study.channels,
        "styles": {style.name: int(style) for style in Style},
        "palette": PALETTE,
        "symbols": [SYMBOLS[marker] for marker in MARKERS],
        "failureColour": FAILURE_COLOUR,
        "colourScales": {name: _colour_scale(name) for name in ("cividis", "twilight", "hsv")},
    }
    shown = pictures(findings, study, int((DATA_BYTES - len(json.dumps(data))) * BASE64))
    data |= {"films": shown.films, "previewLabels": shown.labels, "key": _key(findings, data["checks"])}
    return data, shown.previews


def _key(findings: Findings, checks: list[str]) -> str:
    """Under which a browser keeps unsaved work: it differs for other runs, phases, scores or edits."""
    said = [(phase.name, phase.score) for phase in findings.phases]
    return short_hash(ascii([checks, findings.labels.tolist(), said, len(findings.edits)]).encode())


def _runs(findings: Findings, study: Study) -> dict[str, Any]:
    ids, failed = findings.ids, findings.failed
    reasons = [clipped(findings.reasons.get(run, ""), LONGEST_REASON) for run in ids[failed].tolist()]
    texts, which = np.unique(reasons, return_inverse=True)
    return {
        "ids": typed(ids, "i4"),
        "labels": typed(findings.labels, "i4"),
        "reasonTexts": texts.tolist(),
        "reasons": dict(zip(np.flatnonzero(failed).tolist(), which.tolist(), strict=True)),
        "repeats": findings.repeats,
        "checks": study.run_checks(ids[~failed].tolist()),
    }


def _states(findings: Findings) -> dict[str, Any]:
    """For each run, how many states coexist at its parameters, and the nearest run in another of them."""
    states, good = findings.states, np.flatnonzero(~findings.failed)
    counts, rivals = np.ones(len(findings.ids)), np.full(len(findings.ids), NO_RUN)
    counts[good] = states.counts
    for state in np.unique(states.labels[states.counts > 1]):
        own = (states.labels == state) & (states.counts > 1)
        others = np.isin(states.labels, np.flatnonzero(states.present[own].any(axis=0))) & (
            states.labels != state
        )
        if others.any():
            rivals[good[own]] = good[others][nearest_rows(states.places[own], states.places[others])]
    return {"stateCounts": typed(counts, "i4"), "rivals": typed(rivals, "i4")}


def _region(findings: Findings, region: Region) -> dict[str, Any]:
    told = {
        "words": region.words,
        "numbers": region.numbers,
        "occurs": region.occurs,
        "share": findings.shares.share[region.label],
        "shareText": region.share,
    }
    if region.label == findings.failure:
        return told | (_failures(findings) if len(findings.causes) > 1 else {})
    phase = findings.phases[region.label]
    # The page shows the user's name, which it can change, apart from what was found.
    found = Region(region.label, "", phase.found, "", "", "", representative=region.representative)
    return told | {
        "words": found.words,
        "numbers": found.numbers,
        "name": phase.name,
        "colour": phase.colour,
        "score": phase.score,
        "representative": phase.representative,
        "doubt": phase.doubt,
        "check": phase.rerun_note,
        "agrees": not phase.check.rivals and not phase.check.multistable,
    }


def _failures(findings: Findings) -> dict[str, str]:
    """Each reason with its own place, since two in two corners would together span the ranges."""
    paragraphs = (
        f"{clipped(each['reason'], LONGEST_REASON)}\n"
        f"{counted(each['runs'], 'run')}, {percent(each['share'])}: {each['occurs']}"
        for each in failures_table(findings).to_dict("records")
    )
    return {"words": "\n\n".join(paragraphs), "occurs": ""}


def _parameters(findings: Findings) -> list[dict[str, Any]]:
    """For a line of Python: each name, and the literals of its choices or of its fixed value."""
    varying = [
        {"key": repr(name), "literals": list(map(literal, axis.values)) if isinstance(axis, Choice) else []}
        for name, axis in findings.space.axes.items()
    ]
    return varying + [
        {"key": repr(name), "literals": [literal(value)], "name": name, "text": str(value)[:LONGEST_REASON]}
        for name, value in findings.space.fixed.items()
    ]


def _cut(findings: Findings, cut: Cut) -> dict[str, Any]:
    orders = findings.order_parameters
    showing = [at for at, order in enumerate(orders) if cut.pair in order.shows]
    showing += [at for at, order in enumerate(orders) if cut.pair in order.separates]
    return {
        "pair": cut.pair,
        "kind": findings.kind_of(cut.pair),
        "isSettled": cut.pair not in findings.borders or findings.borders[cut.pair].is_settled,
        "across": cut.knob,
        "up": findings.space.dimensions + showing[0] if showing and not findings.is_labelled else None,
        "where": _where(findings, cut.point),
        "rows": cut.rows.tolist(),
        "offsets": None if cut.offsets is None else cut.offsets.tolist(),
    }


def _where(findings: Findings, point: Array) -> str:
    values, axes = findings.space.decode(point), findings.space.axes
    return ", ".join(
        f"{name} = {readable(axis, values[name])}"
        for name, axis in axes.items()
        if name in findings.knobs_that_matter
    )


def _colour_scale(name: str) -> list[tuple[float, str]]:
    return [(level, to_hex(colormaps[name](level))) for level in np.linspace(0, 1, COLOUR_STOPS).tolist()]
