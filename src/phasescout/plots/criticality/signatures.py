"""Fig. 2: Zipf's law and the heat capacity."""

from matplotlib.figure import Figure
from pandas import DataFrame

from phasescout.atlas.style import label_panel, page, styled
from phasescout.plots.criticality.panels import heat_capacity_panel, who_is_shown, zipf_panel


@styled
def draw(agents: DataFrame, ranks: DataFrame, splines: DataFrame) -> Figure:
    figure = page(height=2.7)
    left, right = figure.subplots(1, 2)
    zipf_panel(left, agents, ranks)
    heat_capacity_panel(right, agents, splines)
    label_panel(left, "A")
    label_panel(right, "B")
    figure.suptitle(who_is_shown(agents))
    return figure
