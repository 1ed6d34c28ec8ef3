"""Panels that show where in parameter space a search went."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from matplotlib.typing import ColorType
from pandas import DataFrame

from phasescout.metrics.ideal_sampling import BREATHING_CHIMERA, STABLE_CHIMERA
from phasescout.plots.clusters import cluster_colour, draw_runs, number_representatives
from phasescout.plots.panels import QUIET, Ranges, angle_ticks
from phasescout.systems.uniform import CRITICAL_COUPLING

CHIMERA_CORNER = {"xlim": (0, 0.3), "ylim": (-0.05, 0.65)}


def stack_bars(
    axes: Axes, bins: DataFrame, layer: str, height: str, colour: Callable[[int], ColorType], width: float = 1
) -> None:
    """Bars over bins of K, with one storey for each value in the column `layer`."""
    floor = np.zeros(bins.K_low.nunique())
    for value, storey in bins.groupby(layer):
        middles, widths = (storey.K_low + storey.K_high) / 2, width * (storey.K_high - storey.K_low)
        axes.bar(middles, storey[height], widths, floor, color=colour(value), linewidth=0)
        floor = floor + storey[height].to_numpy()
    axes.set(xlabel="coupling $K$", xlim=(bins.K_low.min(), bins.K_high.max()))
    axes.locator_params(axis="x", nbins=4)


def draw_histogram(axes: Axes, bins: DataFrame) -> None:
    """The uniform model's runs over K, by cluster."""
    stack_bars(axes, bins, "cluster", "runs", cluster_colour)
    axes.set_ylabel("runs")
    label = r"$K_c$ for $N \to \infty$"
    critical = axes.axvline(CRITICAL_COUPLING, color="black", lw=0.7, label=label)
    even = axes.axhline(bins.runs_if_random.iloc[0], color=QUIET, lw=0.7, ls="--", label="random sampling")
    axes.legend(handles=[critical, even], loc="upper right", handlelength=1.6)


def outline_chimeras(axes: Axes) -> list[Polygon]:
    """The regions of chimeras for infinitely many oscillators."""
    regions = (("stable", STABLE_CHIMERA, "-"), ("breathing", BREATHING_CHIMERA, (0, (2.5, 1.5))))
    outlines = [Polygon(corners, fill=False, lw=0.6, ls=line, label=name) for name, corners, line in regions]
    for outline in outlines:
        axes.add_patch(outline)
    return outlines


def frame_chimera_plane(axes: Axes, ranges: Ranges) -> None:
    axes.set(xlim=ranges["beta"], ylim=ranges["A"], xlabel=r"phase offset $\beta$", ylabel="disparity $A$")
    axes.locator_params(axis="y", nbins=4)
    angle_ticks(axes, ranges["beta"])


def draw_chimera_plane(axes: Axes, runs: DataFrame, ranges: Ranges) -> None:
    """The chimera model's runs by cluster, with the corner that holds the chimeras enlarged."""
    draw_runs(axes, runs, "beta", "A", size=2.5)
    outline_chimeras(axes)
    frame_chimera_plane(axes, ranges)

    inset = axes.inset_axes((0.45, 0.3, 0.55, 0.7), **CHIMERA_CORNER)
    draw_runs(inset, runs, "beta", "A")
    outline_chimeras(inset)
    number_representatives(inset, runs, "beta", "A")
    inset.spines[:].set_visible(True)
    inset.set(xticks=(), yticks=())
    axes.indicate_inset_zoom(inset, edgecolor=QUIET, linewidth=0.5, alpha=1)
