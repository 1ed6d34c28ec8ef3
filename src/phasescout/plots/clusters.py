"""Panels of clustered runs. In the tables, clusters count from 1 and noise is 0."""

from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from pandas import DataFrame

from phasescout.arrays import Array
from phasescout.plots.panels import QUIET
from phasescout.plots.style import phase_colour
from phasescout.plots.traces import coherence_legend, draw_badge, draw_coherence, title_with_badge

BADGE_GAP = 0.1
"""The room that a numbered badge needs, as a share of the axes."""


def cluster_colour(cluster: int) -> str:
    return phase_colour(int(cluster) - 1)


def draw_runs(axes: Axes, runs: DataFrame, x: str, y: str, size: float = 3) -> None:
    """A dot for each run, in its cluster's colour, with noise underneath."""
    for layer in (runs[runs.cluster == 0], runs[runs.cluster > 0]):
        colours = [cluster_colour(cluster) for cluster in layer.cluster]
        axes.scatter(layer[x], layer[y], s=size, c=colours, linewidths=0, alpha=0.85)


def number_representatives(axes: Axes, runs: DataFrame, x: str, y: str) -> None:
    """Ring each representative in view, and number it from a free spot nearby. Set the limits first."""
    corner, far_corner = np.array([axes.get_xlim(), axes.get_ylim()]).T
    points = (runs[[x, y]].to_numpy() - corner) / (far_corner - corner)
    marked = runs.representative.to_numpy() & ((points >= 0) & (points <= 1)).all(axis=1)
    taken = list(points[marked])
    for point, cluster in zip(points[marked], runs.cluster[marked], strict=True):
        spot = _free_spot(point, np.array(taken), points)
        taken += [spot, (spot + point) / 2]
        line = np.array([point, spot]).T
        axes.plot(*line, color="black", lw=0.4, transform=axes.transAxes, scalex=False, scaley=False)
        ring = {"marker": "o", "ms": 3, "mfc": cluster_colour(cluster), "mec": "black", "mew": 0.5}
        axes.plot(*point, transform=axes.transAxes, clip_on=False, scalex=False, scaley=False, **ring)
        draw_badge(axes, tuple(spot), cluster, cluster_colour(cluster), coordinates="axes fraction")


def draw_latent(axes: Axes, runs: DataFrame, numbered: bool = True) -> None:
    """`runs` has two columns of latent coordinates, named as z1 and z2 are."""
    x, y = runs.filter(regex=r"^z\d+$").columns
    draw_runs(axes, runs, x, y)
    axes.margins(0.09)
    axes.set(xlabel=f"latent $z_{{{x[1:]}}}$", ylabel=f"latent $z_{{{y[1:]}}}$")
    axes.locator_params(nbins=4)
    if numbered:
        number_representatives(axes, runs, x, y)


def draw_start_and_end(panel: SubFigure, latent: DataFrame) -> None:
    """The latent space after the first training and after the last."""
    for axes, stage in zip(panel.subplots(1, 2), ("start", "end"), strict=True):
        runs = latent[latent.stage == stage]
        draw_latent(axes, runs, numbered=stage == "end")
        axes.set_title(f"{stage}: {len(runs)} runs", pad=3)


def trace_rows(traces: DataFrame, columns: int) -> int:
    return max(ceil(traces.cluster.nunique() / columns), 1)


def draw_representatives(panel: SubFigure, traces: DataFrame, columns: int) -> None:
    """The coherence of each cluster's representative, headed by the behaviour that the tests give it."""
    if traces.empty:
        panel.text(0.5, 0.5, "no clusters: every run is noise", ha="center", va="center", color=QUIET)
        return
    count = traces.cluster.nunique()
    columns = min(columns, count)
    grid = panel.subplots(trace_rows(traces, columns), columns, sharex=True, sharey=True, squeeze=False)
    populations = list(traces.filter(like="population_").columns)
    for index, (axes, (cluster, trace)) in enumerate(zip(grid.flat, traces.groupby("cluster"), strict=False)):
        each = trace[populations].to_numpy() if populations else None
        draw_coherence(axes, trace.time.to_numpy(), trace.overall.to_numpy(), each)
        title_with_badge(axes, cluster, cluster_colour(cluster), trace.behaviour.iloc[0])
        if index + columns >= count:
            axes.set_xlabel("time")
            axes.tick_params(labelbottom=True)
    for axes in grid.flat[count:]:
        axes.remove()
    for axes in grid[:, 0]:
        axes.set_ylabel("coherence")
    if populations:
        handles = coherence_legend(len(populations))
        panel.legend(
            handles=handles, loc="upper right", ncols=len(handles), handlelength=1.4, columnspacing=1
        )


def _free_spot(point: Array, taken: Array, crowd: Array) -> Array:
    """The place around `point` that is in view, clear of other marks, near, and over the fewest runs."""
    steps = np.outer([1.1, 1.7, 2.4], BADGE_GAP * np.exp(2j * np.pi * np.arange(16) / 16)).ravel()
    spots = point + np.c_[steps.real, steps.imag]
    clearance = np.linalg.norm(spots[:, None] - taken, axis=2).min(axis=1)
    hidden = np.array([(np.linalg.norm(crowd - spot, axis=1) < BADGE_GAP / 2).sum() for spot in spots])
    cost = (
        1000 * (np.abs(spots - 0.5).max(axis=1) > 0.5 - BADGE_GAP / 2)
        + 1000 * np.maximum(BADGE_GAP - clearance, 0)
        + 20 * np.abs(steps)
        + np.log1p(hidden)
    )
    return spots[cost.argmin()]
