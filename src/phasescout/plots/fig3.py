"""Fig. 3: the search on the chimera model."""

from matplotlib.figure import Figure, SubFigure
from matplotlib.patches import Rectangle
from pandas import DataFrame

from phasescout.atlas.style import page, styled
from phasescout.plots.clusters import draw_representatives, draw_start_and_end, legend_of_traces, trace_rows
from phasescout.plots.methods import draw_divergence
from phasescout.plots.panels import QUARTERS, QUIET, Ranges, Tables, featured, lettered, rows, subtitle
from phasescout.plots.parameter_space import STRIP, draw_chimera_plane, draw_chimera_strip
from phasescout.plots.sketch import draw_populations

DEFINITIONS = "$A = \\mu - \\nu$,  $\\mu + \\nu = 1$\n$\\beta = \\pi/2 - \\alpha$"


@styled
def draw(tables: Tables, population_size: int, ranges: Ranges, replicates: int) -> Figure:
    heights = (2.1, 0.55 + 0.95 * trace_rows(tables["fig3d"], 6), 1.9)
    figure = page(sum(heights))
    upper, middle, bottom = rows(figure, heights)
    a, b, c = lettered(upper, "ABC", (1.15, 3.15, 2.9))
    (d,) = lettered(middle, "D")
    e, f = lettered(bottom, "EF", (5.1, 2.1))

    subtitle(a, f"$N$ = 2 × {population_size}")
    sketch = a.subplots()
    draw_populations(sketch, 2, lambda pulled, pulling: r"$\mu$" if pulled == pulling else r"$\nu$")
    sketch.text(0.5, 0.24, DEFINITIONS, transform=sketch.transAxes, ha="center", va="top", linespacing=1.5)
    subtitle(b, f"VAE search, {featured(tables['fig3b'], replicates)}")
    plane, strip = b.subplots(1, 2)
    draw_chimera_plane(plane, tables["fig3b"], ranges)
    draw_chimera_strip(strip, tables["fig3b"])
    (left, right), (foot, top) = STRIP.values()
    plane.add_patch(Rectangle((left, foot), right - left, top - foot, fill=False, ec=QUIET, lw=0.6))
    plane.set_title("all runs", pad=3)
    strip.set_title("the box, enlarged", pad=3)
    subtitle(c, "latent space, coloured by Ward cluster")
    draw_start_and_end(c, tables["fig3c"])
    subtitle(d, "each cluster's representative")
    draw_representatives(d, tables["fig3d"], 6)
    legend_of_traces(d, 2)
    subtitle(e, "each quarter of the search, and its share inside the two regions of chimeras")
    _draw_quarters(e, tables["fig3e"], ranges)
    subtitle(f, "lower is better")
    draw_divergence(f.subplots(), tables["fig3f"])
    return figure


def _draw_quarters(panel: SubFigure, runs: DataFrame, ranges: Ranges) -> None:
    grid = panel.subplots(1, len(QUARTERS), sharey=True)
    for axes, name, (_, quarter) in zip(grid, QUARTERS, runs.groupby("quarter"), strict=True):
        draw_chimera_plane(axes, quarter, ranges)
        axes.set_title(f"{name}: {quarter.percent_in_regions.iloc[0]:.0f} %", pad=3)
        axes.label_outer()
