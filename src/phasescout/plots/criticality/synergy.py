"""Fig. 4: synergy among sensors, hidden neurons and motors."""

from matplotlib.figure import Figure
from pandas import DataFrame

from phasescout.atlas.style import page, styled
from phasescout.plots.criticality.panels import synergy_panel, who_is_shown


@styled
def draw(agents: DataFrame, curves: DataFrame) -> Figure:
    figure = page(height=2.9, width=4.6)
    synergy_panel(figure.subplots(), agents, curves)
    figure.suptitle(who_is_shown(agents))
    return figure
