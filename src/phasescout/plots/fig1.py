"""Fig. 1: the loop of the curiosity search, drawn from a search of the chimera model."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch, Polygon, Rectangle
from matplotlib.path import Path
from pandas import DataFrame

from phasescout.atlas.style import PAGE_WIDTH, page, styled
from phasescout.plots.clusters import draw_latent, draw_runs, draw_trace, latent_columns
from phasescout.plots.panels import QUIET, Ranges, Tables
from phasescout.plots.parameter_space import frame_chimera_plane

HEIGHT = 3.25
CARD_FOOT, CARD_HEIGHT = 0.55, 2.68
YELLOW, PALE, PURPLE, RED = "#FFF4CC", "#F1F1F1", "#E9E1F5", "#D7191C"
MARKS: dict[str, dict[str, Any]] = {
    "goal": {"ms": 7, "mfc": "white", "mec": RED, "mew": 1.3, "label": "goal"},
    "nearest": {"ms": 5, "mfc": "white", "mec": "black", "mew": 1.0, "label": "nearest run"},
    "new": {"ms": 5.5, "mfc": RED, "mec": "white", "mew": 0.5, "label": "new run"},
}


@styled
def draw(tables: Tables, ranges: Ranges, round_runs: int) -> Figure:
    """Everything is placed in inches, on a canvas that covers the page."""
    figure = page(HEIGHT)
    figure.set_layout_engine("none")
    canvas = figure.add_axes((0, 0, 1, 1), xlim=(0, PAGE_WIDTH), ylim=(0, HEIGHT))
    canvas.set_axis_off()
    runs, step = tables["fig1_runs"], tables["fig1_step"].set_index("point")

    _card(canvas, 0.02, 2.05, YELLOW, "Parameter space", f"{len(runs)} runs so far")
    _draw_parameters(_place(canvas, 0.48, 0.95, 1.46, 1.8), runs, step, ranges)
    _arrow(canvas, [(2.1, 1.85), (2.55, 1.85)], "black")
    canvas.text(2.32, 1.93, "simulate", ha="center", size=6.5)
    _card(canvas, 2.58, 1.78, PALE, "Library of behaviours", "each run becomes an image")
    _draw_library(canvas, tables["fig1_traces"], tables["fig1_images"])
    _draw_encoder(canvas, round_runs)
    _card(canvas, 5.13, 2.05, PURPLE, "Latent space", "learnt order parameters")
    _draw_goal(_place(canvas, 5.6, 0.95, 1.46, 1.8), runs, step)

    _arrow(canvas, [(6.15, CARD_FOOT - 0.03), (6.15, 0.27), (1.05, 0.27), (1.05, CARD_FOOT - 0.03)], RED)
    words = "Curiosity: draw a goal at random, find the nearest run, and mutate that run's parameters"
    canvas.text(3.6, 0.33, words, ha="center", color=RED)
    marks = [canvas.plot([], [], "o", **style)[0] for style in MARKS.values()]
    reach = Rectangle((0, 0), 1, 1, fill=False, lw=0.6, ls="--", label="reach of a mutation")
    canvas.legend(handles=[*marks, reach], loc="lower center", ncols=4, borderaxespad=0, handlelength=1.2)
    return figure


def _place(canvas: Axes, left: float, foot: float, width: float, height: float) -> Axes:
    return canvas.inset_axes((left, foot, width, height), transform=canvas.transData)


def _card(canvas: Axes, left: float, width: float, colour: str, title: str, remark: str) -> None:
    rounded = "round,pad=0,rounding_size=0.09"
    canvas.add_patch(FancyBboxPatch((left, CARD_FOOT), width, CARD_HEIGHT, boxstyle=rounded, fc=colour, lw=0))
    top = CARD_FOOT + CARD_HEIGHT
    canvas.text(left + width / 2, top - 0.19, title, ha="center", weight="bold", size=8)
    canvas.text(left + width / 2, top - 0.33, remark, ha="center", color=QUIET, size=6.5)


def _arrow(canvas: Axes, corners: list[tuple[float, float]], colour: str) -> None:
    head = "-|>,head_length=4,head_width=2"
    canvas.add_patch(FancyArrowPatch(path=Path(corners), arrowstyle=head, color=colour, lw=1.1))


def _mark(axes: Axes, step: DataFrame, points: list[str], x: str, y: str) -> None:
    for point in points:
        axes.plot(step[x][point], step[y][point], "o", clip_on=False, zorder=5, **MARKS[point])


def _draw_parameters(axes: Axes, runs: DataFrame, step: DataFrame, ranges: Ranges) -> None:
    draw_runs(axes, runs, "beta", "A", size=2.5)
    frame_chimera_plane(axes, ranges)
    low, high = step.loc[["reach_low", "reach_high"], ["beta", "A"]].to_numpy()
    axes.add_patch(Rectangle(low, *(high - low), fill=False, lw=0.6, ls="--", clip_on=False))
    _mark(axes, step, ["nearest", "new"], "beta", "A")


def _draw_goal(axes: Axes, runs: DataFrame, step: DataFrame) -> None:
    draw_latent(axes, runs, numbered=False)
    x, y = latent_columns(runs)
    axes.plot(*step.loc[["goal", "nearest"], [x, y]].to_numpy().T, color=RED, lw=0.8)
    _mark(axes, step, ["goal", "nearest", "new"], x, y)


def _draw_library(canvas: Axes, traces: DataFrame, images: DataFrame) -> None:
    for row, (cluster, trace) in enumerate(traces.groupby("cluster")):
        foot = 2.2 - 0.69 * row
        axes = _place(canvas, 2.7, foot, 0.92, 0.44)
        draw_trace(axes, trace)
        picture = _place(canvas, 3.8, foot, 0.44, 0.44)
        pixels = images[images.cluster == cluster].pivot(index="bin", columns="time", values="share")
        picture.imshow(pixels, cmap="Greys", vmin=0, vmax=1, origin="lower", interpolation="none")
        picture.spines[:].set_visible(True)
        for each in (axes, picture):
            each.set(xticks=(), yticks=())
        canvas.text(3.71, foot + 0.22, "→", ha="center", va="center")
    axes.set_xlabel("coherence in time", size=6)
    picture.set_xlabel("image", size=6)


def _draw_encoder(canvas: Axes, round_runs: int) -> None:
    _arrow(canvas, [(4.39, 1.85), (5.11, 1.85)], "black")
    funnel = [(4.52, 1.42), (4.52, 2.28), (4.92, 2.0), (4.92, 1.7)]
    canvas.add_patch(Polygon(funnel, fc=PURPLE, ec="#6A51A3", lw=0.8, zorder=3))
    canvas.text(4.72, 1.85, "VAE", ha="center", va="center_baseline", weight="bold", zorder=4)
    canvas.text(4.745, 2.36, "encode", ha="center", size=6.5)
    canvas.text(
        4.745, 1.33, f"retrain\nevery\n{round_runs} runs", ha="center", va="top", color=QUIET, size=6.5
    )
