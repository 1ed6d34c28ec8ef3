"""Fig. 4: the search on the three-population model."""

from matplotlib.figure import Figure

from phasescout.atlas.style import page, styled
from phasescout.plots.clusters import draw_representatives, draw_start_and_end, legend_of_traces, trace_rows
from phasescout.plots.methods import draw_bars, draw_curves
from phasescout.plots.panels import Tables, featured, lettered, rows, subtitle
from phasescout.plots.sketch import draw_populations

DIVERSITY = "diversity (occupied cubes)"


@styled
def draw(tables: Tables, population_size: int, replicates: int) -> Figure:
    heights = (2.45, 0.55 + 1.0 * trace_rows(tables["fig4c"], 5), 2.0)
    figure = page(sum(heights))
    top, middle, bottom = rows(figure, heights)
    a, b = lettered(top, "AB", (2.15, 5.05))
    (c,) = lettered(middle, "C")
    (d,) = lettered(bottom, "D")

    subtitle(a, f"$N$ = 3 × {population_size}, phase offset $\\alpha$")
    draw_populations(a.subplots(), 3)
    subtitle(
        b,
        f"latent space of the VAE search, {featured(tables['fig4b'], replicates)}, coloured by Ward cluster",
    )
    draw_start_and_end(b, tables["fig4b"])
    subtitle(c, "each cluster's representative")
    draw_representatives(c, tables["fig4c"], 5)
    legend_of_traces(c, 3)
    subtitle(d, "diversity in a shared VAE latent space; higher is better")
    curves, bars = d.subplots(1, 2, width_ratios=(1.9, 1))
    draw_curves(curves, tables["fig4d"], DIVERSITY)
    runs = tables["fig4d"].runs
    past_seed_library = min(runs[tables["fig4d"].seed_library].max() / runs.max(), 0.4)
    curves.legend(loc="upper left", bbox_to_anchor=(past_seed_library, 1.03))
    draw_bars(
        bars,
        tables["fig4d_final"],
        "diversity",
        f"diversity after {runs.max()} runs",
        digits=0,
    )
    return figure
