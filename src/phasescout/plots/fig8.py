"""Fig. 8: the entropy of each method's runs in a shared latent space."""

from matplotlib.figure import Figure

from phasescout.atlas.style import page, styled
from phasescout.plots.methods import draw_curves
from phasescout.plots.panels import SYSTEM_TITLES, Tables, lettered, rows, subtitle


@styled
def draw(tables: Tables) -> Figure:
    figure = page(2.4)
    row, foot = rows(figure, (2.2, 0.2))
    for panel, letter, title in zip(lettered(row, "ABC"), "abc", SYSTEM_TITLES.values(), strict=True):
        subtitle(panel, title)
        axes = panel.subplots()
        draw_curves(axes, tables[f"fig8{letter}"], "entropy (nats)")
    handles, labels = axes.get_legend_handles_labels()
    foot.legend(handles, labels, loc="center", ncols=len(handles))
    return figure
