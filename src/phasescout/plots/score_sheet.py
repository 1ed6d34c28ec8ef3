"""The sheet from which a person scores a search's clusters."""

import json
import math
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from phasescout.curiosity.survey import Survey
from phasescout.plots.style import page, phase_colour, styled
from phasescout.plots.traces import coherence_legend, draw_coherence, title_with_badge


def draw_representatives(figure: SubFigure, survey: Survey, columns: int) -> list[Axes]:
    """A trace for each cluster, headed by its size and its count of non-trivial populations."""
    count = len(survey.traces)
    grid = figure.add_gridspec(math.ceil(count / columns), columns)
    panels = [figure.add_subplot(grid[cluster]) for cluster in range(count)]
    for cluster, (axes, trace) in enumerate(zip(panels, survey.traces, strict=True)):
        draw_coherence(axes, trace.times, trace.overall, trace.coherence)
        title = f"{survey.sizes[cluster]} runs, {survey.representative_active[cluster]} non-trivial"
        title_with_badge(axes, cluster + 1, phase_colour(cluster), title)
        lowest, leftmost = cluster + columns >= count, cluster % columns == 0
        axes.set(xlabel="time" if lowest else "", ylabel="coherence" if leftmost else "")
        axes.tick_params(labelbottom=lowest, labelleft=leftmost)
    handles = coherence_legend(survey.traces[0].coherence.shape[1])
    for number, handle in enumerate(handles[2:], 2):
        handle.set_label(str(number))
    figure.legend(handles=handles, loc="outside lower center", ncols=len(handles), columnspacing=1.2)
    return panels


@styled
def draw_score_sheet(survey: Survey, table: str, earlier: Sequence[str]) -> Figure:
    """`earlier` holds the entries of `alignment.scores` that come before this table."""
    traces_height = 0.6 + 1.45 * math.ceil(len(survey.traces) / 3)
    figure = page(1.2 + traces_height)
    head, body = figure.subfigures(2, 1, height_ratios=[1.2, traces_height]).flat
    head.text(0.01, 0.95, f"Score sheet: {survey.name}", va="top", size=10, weight="bold")
    steps = (
        "Each panel shows the run nearest to a cluster's mean, and says how many of its populations are non-trivial.",
        f"1. Open {table} and give each cluster a score: 1 keeps every run like it, 0.5 half of them, 0 none.",
        "2. Name the table in the config, as below, and build figures/fig6.pdf again.",
    )
    head.text(0.01, 0.72, "\n".join(steps), va="top", linespacing=1.5, parse_math=False)
    entry = f"alignment: {{scores: {json.dumps([*earlier, table], ensure_ascii=False)}}}"
    head.text(0.03, 0.26, entry, va="top", family="monospace", wrap=True, parse_math=False)
    draw_representatives(body, survey, columns=3)
    return figure
