"""Fig. 2: the search on the uniformly connected Kuramoto model."""

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from pandas import DataFrame

from phasescout.atlas.style import page, styled
from phasescout.plots.clusters import draw_representatives, draw_start_and_end, trace_rows
from phasescout.plots.methods import draw_divergence
from phasescout.plots.panels import QUARTERS, Tables, featured, lettered, rows, subtitle
from phasescout.plots.parameter_space import draw_histogram, stack_bars
from phasescout.plots.sketch import draw_uniform


@styled
def draw(tables: Tables, oscillators: int, replicates: int) -> Figure:
    heights = (1.95, 0.55 + 1.4 * trace_rows(tables["fig2d"], 3))
    figure = page(sum(heights))
    top, bottom = rows(figure, heights)
    a, b, c = lettered(top, "ABC", (1.35, 2.35, 3.5))
    d, e, f = lettered(bottom, "DEF", (3.65, 1.85, 1.7))

    subtitle(a, f"$N$ = {oscillators} oscillators")
    draw_uniform(a.subplots())
    subtitle(b, f"VAE search, {featured(tables['fig2b'], replicates)}")
    draw_histogram(b.subplots(), tables["fig2b"])
    subtitle(c, "latent space, coloured by Ward cluster")
    draw_start_and_end(c, tables["fig2c"], to_scale=True)
    subtitle(d, "each cluster's representative")
    draw_representatives(d, tables["fig2d"], 3)
    subtitle(e, "when each range was sampled")
    _draw_quarters(e.subplots(), tables["fig2e"])
    subtitle(f, "lower is better")
    draw_divergence(f.subplots(), tables["fig2f"])
    return figure


def _draw_quarters(axes: Axes, quarters: DataFrame) -> None:
    colours = colormaps["Blues"](np.linspace(0.22, 0.95, len(QUARTERS)))
    stack_bars(axes, quarters, "quarter", "percent", lambda quarter: colours[quarter - 1], width=0.9)
    axes.set(ylabel="share of the range's runs (%)", ylim=(0, 100))
    axes.legend(
        axes.containers,
        QUARTERS,
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        ncols=len(QUARTERS),
        title="quarter of the search",
        title_fontsize=6,
        handlelength=0.8,
        handletextpad=0.3,
        columnspacing=0.7,
        borderaxespad=0,
    )
