"""The sheet from which a person scores a search's clusters."""

import json
from collections.abc import Sequence

from matplotlib.figure import Figure
from pandas import DataFrame

from phasescout.atlas.style import page, styled
from phasescout.plots.clusters import draw_representatives, legend_of_traces, trace_rows
from phasescout.plots.panels import rows

COLUMNS = 3


@styled
def draw_score_sheet(name: str, traces: DataFrame, table: str, earlier: Sequence[str]) -> Figure:
    """`earlier` holds the entries of `alignment.scores` that come before this table."""
    heights = [1.2, 0.6 + 1.45 * trace_rows(traces, COLUMNS)]
    figure = page(sum(heights))
    head, body = rows(figure, heights)
    head.text(0.01, 0.92, f"Score sheet: {name}", va="top", size=10, weight="bold")
    steps = (
        "Each panel shows the run nearest to a cluster's mean, under how many of its populations vary "
        "(rise and fall) and the cluster's size.",
        f"1. Open {table} and score each cluster: 1 keeps every run like it, 0.5 half of them, 0 none.",
        "2. Name the table in the config, as below, and build figures/fig6.pdf again.",
    )
    head.text(0.01, 0.72, "\n".join(steps), va="top", linespacing=1.5, parse_math=False)
    entry = f"alignment: {{scores: {json.dumps([*earlier, table], ensure_ascii=False)}}}"
    head.text(0.03, 0.26, entry, va="top", family="monospace", parse_math=False)
    body.suptitle(" ")  # room for the legend
    draw_representatives(body, traces, COLUMNS)
    legend_of_traces(body, traces.filter(like="population_").shape[1])
    return figure
