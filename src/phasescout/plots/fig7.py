"""Fig. 7: the searches of Figs 2 to 4, clustered by HDBSCAN."""

from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from pandas import DataFrame

from phasescout.atlas.style import page, styled
from phasescout.plots.clusters import (
    draw_latent,
    draw_representatives,
    draw_runs,
    legend_of_traces,
    trace_rows,
)
from phasescout.plots.panels import SYSTEM_TITLES, Ranges, Tables, angle_ticks, lettered, rows, subtitle
from phasescout.plots.parameter_space import draw_chimera_strip, draw_histogram

COLUMNS = 3


@styled
def draw(tables: Tables, ranges: Mapping[str, Ranges], min_sizes: Mapping[str, int]) -> Figure:
    counts = [trace_rows(tables[f"fig7{letter}_traces"], COLUMNS) for letter in "abc"]
    heights = [max(0.6 + 0.68 * count, 1.97) for count in counts]
    figure = page(sum(heights) + 0.2)
    *bands, foot = rows(figure, [*heights, 0.2])
    for row, letter, system in zip(bands, "abc", SYSTEM_TITLES, strict=True):
        runs, traces = tables[f"fig7{letter}_runs"], tables[f"fig7{letter}_traces"]
        (panel,) = lettered(row, letter.upper())
        subtitle(panel, _caption(system, runs, min_sizes[system]))
        maps, examples = panel.subfigures(1, 2, width_ratios=(3.35, 3.85), squeeze=False)[0]
        latent, parameters = maps.subplots(1, 2, subplot_kw={"box_aspect": 1.05, "anchor": "N"})
        draw_latent(latent, runs, to_scale=system == "uniform")
        if system == "uniform":
            draw_histogram(parameters, tables["fig7a_histogram"])
        elif system == "chimera":
            draw_chimera_strip(parameters, runs)
            parameters.set_ylabel("disparity $A$")
        else:
            _draw_three_population_plane(parameters, runs, ranges[system])
        draw_representatives(examples, traces, COLUMNS)
    legend_of_traces(foot, 3)
    return figure


def _caption(system: str, runs: DataFrame, min_size: int) -> str:
    found, shown = runs.cluster.max(), runs.representative.sum()
    return (
        f"{SYSTEM_TITLES[system]}, replicate {runs.replicate.iloc[0]}: "
        + f"{found} clusters of {min_size} runs or more"
        + (f" (the {shown} largest are numbered)" if shown < found else "")
        + f"; {(runs.cluster == 0).sum()} of {len(runs)} runs are noise (grey)"
    )


def _draw_three_population_plane(axes: Axes, runs: DataFrame, ranges: Ranges) -> None:
    draw_runs(axes, runs, "alpha", "share_within", size=2)
    axes.set(xlim=ranges["alpha"], xlabel=r"phase offset $\alpha$", ylabel="self-coupling share")
    angle_ticks(axes, ranges["alpha"])
