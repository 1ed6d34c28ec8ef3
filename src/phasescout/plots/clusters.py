"""Panels of clustered runs. In the tables, clusters count from 1 and noise is 0."""

from collections.abc import Callable
from math import ceil
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.patches import Circle
from pandas import DataFrame

from phasescout.atlas.style import GREY, phase_colour
from phasescout.base.arrays import Array
from phasescout.curiosity.behaviours import Behaviour
from phasescout.plots.panels import QUIET
from phasescout.plots.traces import (
    coherence_legend,
    draw_badge,
    draw_coherence,
    population_colour,
    title_with_badge,
)

LOCKED = (Behaviour.SYNCHRONISED, Behaviour.CHIRAL, Behaviour.ANTI_ALIGNED)
BADGE_GAP = 0.1
"""The room that a numbered badge needs, as a share of the axes."""


def cluster_colour(cluster: int) -> str:
    return phase_colour(int(cluster) - 1)


def draw_runs(axes: Axes, runs: DataFrame, x: str, y: str, size: float = 3) -> None:
    """A dot for each run, in its cluster's colour. Noise and large clusters lie underneath."""
    counts = runs.cluster.value_counts()
    for cluster in sorted(counts.index, key=lambda cluster: (cluster > 0, -counts[cluster])):
        members = runs[runs.cluster == cluster]
        opacity = 0.4 if cluster > 0 and len(members) > 0.6 * len(runs) else 0.85
        axes.scatter(members[x], members[y], s=size, color=cluster_colour(cluster), lw=0, alpha=opacity)


def number_representatives(
    axes: Axes, runs: DataFrame, x: str, y: str, colour: Callable[[int], str] = cluster_colour
) -> None:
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
        ring: dict[str, Any] = {"marker": "o", "ms": 3, "mfc": colour(cluster), "mec": "black", "mew": 0.5}
        axes.plot(*point, transform=axes.transAxes, clip_on=False, scalex=False, scaley=False, **ring)
        draw_badge(axes, tuple(spot), cluster, colour(cluster), coordinates="axes fraction")


def draw_latent(axes: Axes, runs: DataFrame, numbered: bool = True, to_scale: bool = False) -> None:
    """`runs` has two latent coordinates, named as z1 and z2 are. A dot grows with the runs that share it."""
    x, y = latent_columns(runs)
    dots = runs.drop_duplicates([x, y]).sort_values("copies", ascending=False)
    colours = [cluster_colour(cluster) for cluster in dots.cluster]
    axes.scatter(dots[x], dots[y], s=3 * np.sqrt(dots.copies), c=colours, lw=0, alpha=0.85)
    axes.margins(0.09)
    if to_scale:
        limits = np.array([axes.get_xlim(), axes.get_ylim()])
        square = limits.mean(axis=1, keepdims=True) + np.ptp(limits, axis=1).max() * np.array([-0.5, 0.5])
        axes.set(xlim=square[0], ylim=square[1])
    axes.set(xlabel=f"latent $z_{{{x[1:]}}}$", ylabel=f"latent $z_{{{y[1:]}}}$")
    axes.yaxis.labelpad = 1
    axes.locator_params(nbins=3)
    if numbered:
        number_representatives(axes, runs, x, y)


def latent_columns(runs: DataFrame) -> list[str]:
    return list(runs.filter(regex=r"^z\d+$").columns)


def draw_start_and_end(panel: SubFigure, latent: DataFrame, to_scale: bool = False) -> None:
    """The latent space after the first training and after the last."""
    for axes, stage in zip(panel.subplots(1, 2), ("start", "end"), strict=True):
        runs = latent[latent.stage == stage]
        draw_latent(axes, runs, stage == "end", to_scale)
        axes.set_title(f"{stage}: {len(runs)} runs", pad=3)


def trace_rows(traces: DataFrame, columns: int) -> int:
    return max(ceil(traces.cluster.nunique() / columns), 1)


def draw_representatives(panel: SubFigure, traces: DataFrame, columns: int) -> None:
    """The coherence of each cluster's representative."""
    if traces.empty:
        panel.text(0.5, 0.5, "no clusters: every run is noise", ha="center", va="center", color=QUIET)
        return
    count = traces.cluster.nunique()
    columns = min(columns, count)
    grid = panel.subplots(trace_rows(traces, columns), columns, sharex=True, sharey=True, squeeze=False)
    for axes, (_, trace) in zip(grid.flat, traces.groupby("cluster"), strict=False):
        draw_trace(axes, trace)
        if "K" in trace:
            mean = trace.overall.mean()
            words = f"$K$ = {trace.K.iloc[0]:.2f}\nmean {mean:.2f}"
            axes.text(
                0.5, 0.12 if mean > 0.5 else 0.8, words, transform=axes.transAxes, ha="center", size=6.5
            )
        elif trace.behaviour.iloc[0] in LOCKED:
            _draw_dial(axes, trace.filter(like="angle_").iloc[-1].to_numpy(), trace.overall.iloc[-1])
    for axes in grid.flat[count:]:
        axes.remove()
    for axes in grid[:, 0]:
        axes.set_ylabel("coherence")
    for axes in grid[-1]:
        axes.set_xlabel("time")


def draw_trace(axes: Axes, trace: DataFrame) -> None:
    """One representative, headed by its cluster and its behaviour."""
    cluster, populations = trace.cluster.iloc[0], trace.filter(like="population_").to_numpy()
    draw_coherence(axes, trace.time.to_numpy(), trace.overall.to_numpy(), populations)
    title_with_badge(axes, cluster, cluster_colour(cluster), trace.behaviour.iloc[0])


def legend_of_traces(panel: SubFigure, populations: int) -> None:
    """In the corner opposite the panel's letter."""
    handles = coherence_legend(populations)
    panel.legend(handles=handles, loc="upper right", ncols=len(handles), handlelength=1.4, columnspacing=1)


def _draw_dial(axes: Axes, angles: Array, overall: float) -> None:
    """The populations' mean phases, which tell locked states apart where flat traces cannot."""
    low, high = (0.05, overall - 0.08) if overall > 0.5 else (overall + 0.08, 0.92)
    height = min(high - low, 0.55)
    dial = axes.inset_axes((0, (low + high - height) / 2, 1, height), transform=axes.get_yaxis_transform())
    dial.set(xlim=(-1.25, 1.25), ylim=(-1.25, 1.25), aspect="equal")
    dial.set_axis_off()
    dial.add_patch(Circle((0, 0), 1, fill=False, ec=GREY, lw=0.6))
    for population, angle in enumerate(angles):
        x, y = -np.sin(angle), np.cos(angle)
        style: dict[str, Any] = {
            "color": population_colour(population),
            "ms": 4.4 - 1.1 * population,
            "mew": 0,
            "lw": 0.6,
        }
        dial.plot([0, x], [0, y], "-o", markevery=[1], **style)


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
