"""Panels that show where in parameter space a search went."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from matplotlib.typing import ColorType
from pandas import DataFrame

from phasescout.curiosity.metrics.ideal_sampling import BREATHING_CHIMERA, STABLE_CHIMERA
from phasescout.plots.clusters import cluster_colour, draw_runs, number_representatives
from phasescout.plots.panels import QUIET, Ranges, angle_ticks
from phasescout.systems.uniform import CRITICAL_COUPLING

STRIP = {"xlim": (0, 0.3), "ylim": (-0.1, 1)}
"""The part of the chimera model's plane that is enlarged."""


def stack_bars(
    axes: Axes, bins: DataFrame, layer: str, height: str, colour: Callable[[int], ColorType], width: float = 1
) -> None:
    """Bars over bins of K, with one storey for each value in the column `layer`."""
    floor = np.zeros(bins.K_low.nunique())
    for value in bins[layer].unique():
        storey = bins[bins[layer] == value]
        middles, widths = (storey.K_low + storey.K_high) / 2, width * (storey.K_high - storey.K_low)
        axes.bar(middles, storey[height], widths, floor, color=colour(value), linewidth=0)
        floor = floor + storey[height].to_numpy()
    axes.set(xlabel="coupling $K$", xlim=(bins.K_low.min(), bins.K_high.max()))
    axes.locator_params(axis="x", nbins=4)


def draw_histogram(axes: Axes, bins: DataFrame) -> None:
    """The uniform model's runs over K, by cluster."""
    stack_bars(axes, bins, "cluster", "runs", cluster_colour)
    axes.set(ylabel="runs", ylim=(0, 1.25 * bins.groupby("K_low").runs.sum().max()))
    label = r"$K_c$ for $N \to \infty$"
    critical = axes.axvline(CRITICAL_COUPLING, color="black", lw=0.7, label=label)
    even = axes.axhline(bins.runs_if_random.iloc[0], color=QUIET, lw=0.7, ls="--", label="random sampling")
    axes.legend(handles=[critical, even], loc="upper right", handlelength=1.6, borderaxespad=0)


def outline_chimeras(axes: Axes) -> None:
    """The regions of stable (solid) and breathing (dashed) chimeras for infinitely many oscillators."""
    for corners, line in ((STABLE_CHIMERA, "-"), (BREATHING_CHIMERA, (0, (2.5, 1.5)))):
        axes.add_patch(Polygon(corners, fill=False, lw=0.6, ls=line))


def frame_chimera_plane(axes: Axes, ranges: Ranges) -> None:
    axes.set(xlim=ranges["beta"], ylim=ranges["A"], xlabel=r"phase offset $\beta$", ylabel="disparity $A$")
    axes.yaxis.labelpad = 0
    axes.locator_params(axis="y", nbins=3)
    angle_ticks(axes, ranges["beta"])


def draw_chimera_plane(axes: Axes, runs: DataFrame, ranges: Ranges) -> None:
    draw_runs(axes, runs, "beta", "A", size=2.5)
    outline_chimeras(axes)
    frame_chimera_plane(axes, ranges)


def draw_chimera_strip(axes: Axes, runs: DataFrame) -> None:
    """The strip that holds the chimeras, with the representatives that lie in it."""
    draw_runs(axes, runs, "beta", "A")
    outline_chimeras(axes)
    axes.set(xlabel=r"phase offset $\beta$", xticks=(0, 0.1, 0.2, 0.3), yticks=(0, 0.5, 1), **STRIP)
    axes.set_xticklabels(("0", "0.1", "0.2", "0.3"))
    axes.spines[:].set_visible(True)
    pointer = {"arrowstyle": "-", "lw": 0.4, "shrinkA": 0, "shrinkB": 0}
    backing = {"boxstyle": "round,pad=0.15", "fc": "white", "lw": 0}
    for name, inside, height in (("stable", (0.15, 0.28), 0.08), ("breathing", (0.13, 0.36), 0.5)):
        axes.annotate(name, inside, (0.29, height), ha="right", size=6, arrowprops=pointer, bbox=backing)
    number_representatives(axes, runs, "beta", "A")
