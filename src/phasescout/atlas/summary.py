"""The atlas in a few lines, for a terminal, a notebook and the head of the page."""

from dataclasses import dataclass, replace
from textwrap import fill

import numpy as np

from phasescout.atlas.findings import Findings
from phasescout.atlas.occurrence import occurrence
from phasescout.atlas.outcomes import counts, failures_table
from phasescout.atlas.wording import clipped, counted, percent

WIDTH = 100
MOST_KNOBS = 8
MOST_REASONS = 3
LONGEST_REASON = 300
POOR_ACCURACY = 0.8
FEW_RUNS = 30
UNLIKELY = 0.05
"""The chance with which even runs would all miss a phase of the size that is named."""


@dataclass(frozen=True)
class Region:
    """A phase, or the failures."""

    label: int
    name: str
    description: str
    share: str
    runs: str
    occurs: str
    check: str = ""
    representative: int | None = None
    given_name: str = ""

    @property
    def words(self) -> str:
        """A phase's description without the typical numbers that follow its colon."""
        if self.representative is None:
            return self.description
        words = self.description.partition(": ")[0]
        return self.given_name or ("" if " = " in words else words)

    @property
    def numbers(self) -> str:
        return self.description.removeprefix(self.words).removeprefix(": ")


def regions(findings: Findings) -> list[Region]:
    def region(label: int, name: str, description: str, check: str = "", run: int | None = None) -> Region:
        rows = (findings.labels == label).nonzero()[0]
        share = percent(findings.shares.share[label], findings.shares.error[label])
        runs, given = counted(len(rows), "run"), "" if run is None else findings.phases[label].name
        return Region(label, name, description, share, runs, occurrence(findings, rows), check, run, given)

    found = [
        region(
            number,
            f"Phase {number}",
            phase.description,
            "; ".join(filter(None, [phase.doubt, phase.rerun_note])),
            int(findings.ids[phase.representative]),
        )
        for number, phase in enumerate(findings.phases)
    ]
    if findings.failed.any():
        # Two reasons in two corners would together span the ranges.
        places = " or ".join(dict.fromkeys(failures_table(findings)["occurs"][:MOST_REASONS]))
        failed = region(findings.failure, "Failed", _reasons(findings))
        has_regions = len(findings.causes) > 1 and all(
            cause.predictor for cause in findings.causes[:MOST_REASONS]
        )
        found.append(replace(failed, occurs=places) if has_regions else failed)
    return found


def headline(findings: Findings) -> str:
    asides = [f"{findings.failed.sum():,} failed"] if findings.failed.any() else []
    asides += [f"{findings.pending:,} more pending"] if findings.pending else []
    line = f"{counted(len(findings.phases), 'phase')} in {counted(len(findings.ids), 'run')}"
    return f"{line} ({', '.join(asides)})" if asides else line


def remarks(findings: Findings) -> list[str]:
    lines = []
    if shown := [order for order in findings.order_parameters if order.shows]:
        each = (f"{order.name} ({', '.join(f'{a}|{b}' for a, b in order.shows)})" for order in shown)
        lines.append(f"Order parameters, with the boundaries that each shows: {'; '.join(each)}.")
    elif findings.order_values:
        lines.append(f"Order parameters: {'; '.join(findings.order_values)}.")
    if findings.states.present.any():
        lines.append(coexistence(findings))
    if knobs := findings.knobs_that_matter:
        more = f" and {len(knobs) - MOST_KNOBS} more" if len(knobs) > MOST_KNOBS else ""
        lines.append(f"Knobs that matter: {', '.join(knobs[:MOST_KNOBS])}{more}.")
    if any(phase.score < 1 for phase in findings.phases):
        scores = (f"{phase.score:g} for phase {number}" for number, phase in enumerate(findings.phases))
        lines.append(f"Scores in force: {', '.join(scores)}.")
    if findings.predictor.label_count > 1:
        lines.append(reliability(findings))
    if (runs := len(findings.ids)) < FEW_RUNS:
        missed = percent(1 - UNLIKELY ** (1 / runs))
        lines.append(f"Too few runs to be sure of the phases: one that fills {missed} may have been missed.")
    return lines + [f"Edit {number}: {edit}." for number, edit in enumerate(findings.edits, 1)]


def coexistence(findings: Findings) -> str:
    states, share = findings.states, float(np.mean(counts(findings, findings.probes) > 1))
    most, rows = states.counts.max(), np.flatnonzero(~findings.failed)[states.counts > 1]
    return (
        f"{'Two' if most == 2 else f'Up to {most}'} states coexist in about {percent(share)} of the space: "
        f"{occurrence(findings, rows)}. They differ in {' and '.join(states.telling)}."
    )


def reliability(findings: Findings) -> str:
    line = f"The prediction is expected to be right over {percent(findings.shares.accuracy)} of the space"
    if findings.shares.accuracy < POOR_ACCURACY:
        return f"{line}, so the shares are rough: the runs are too few, or chance decides the phase."
    return f"{line}."


def as_text(findings: Findings) -> str:
    lines = [headline(findings)]
    for region in regions(findings):
        example = "" if region.representative is None else f", representative {region.representative}"
        lines += ["", f"{region.name}: {region.share} of the space, {region.runs}{example}"]
        details = (region.description, f"occurs: {region.occurs}", region.check)
        lines += [
            fill(text, WIDTH, initial_indent="    ", subsequent_indent="      ") for text in details if text
        ]
    if closing := remarks(findings):
        lines += ["", *(fill(line, WIDTH, subsequent_indent="    ") for line in closing)]
    return "\n".join(lines)


def _reasons(findings: Findings) -> str:
    reasons = failures_table(findings).to_dict("records")
    named = [
        f"{clipped(each['reason'], LONGEST_REASON)} ({counted(each['runs'], 'run')}"
        + (f", {percent(each['share'])}, {each['occurs']})" if len(reasons) > 1 else ")")
        for each in reasons[:MOST_REASONS]
    ]
    if len(reasons) > MOST_REASONS:
        named.append(f"and {counted(len(reasons) - MOST_REASONS, 'other reason')}")
    return "; ".join(named)
