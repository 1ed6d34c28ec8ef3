"""Figs 2 to 4 on one page, for any body."""

from matplotlib.figure import Figure
from pandas import DataFrame

from phasescout.atlas.style import label_panel, page, styled
from phasescout.plots.criticality import panels


@styled
def draw(
    agents: DataFrame, curves: DataFrame, ranks: DataFrame, splines: DataFrame, title: str, height_label: str
) -> Figure:
    figure = page(height=5.0)
    zipf, heat, height, synergy = figure.subplots(2, 2).flat
    panels.zipf_panel(zipf, agents, ranks)
    panels.heat_capacity_panel(heat, agents, splines)
    panels.height_panel(height, agents, curves, height_label)
    panels.synergy_panel(synergy, agents, curves)
    for axes, letter in zip(figure.axes, "ABCD", strict=True):
        label_panel(axes, letter)
    figure.suptitle(f"{title}\n{panels.who_is_shown(agents)}", parse_math=False)
    return figure
