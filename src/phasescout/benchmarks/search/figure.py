"""scout beside its peers and the limit, on every benchmark system."""

from math import ceil
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.ticker import MaxNLocator, NullFormatter, ScalarFormatter
from pandas import DataFrame

from phasescout.atlas.style import METHODS, label_panel, page, styled
from phasescout.workflow.settings.search_benchmark import PEERS, SET_ASIDE

COLUMNS = 4
SEARCHES = {**{name: METHODS[name] for name in (*PEERS, "scout")}, "limit": ("limit", "#000000")}
MARKERS = dict(zip(SEARCHES, "xP^vsDo|", strict=True))
TITLES = {
    "three_population": "three populations",
    "gray_scott": "Gray–Scott",
    "lorenz": "Lorenz",
    "twenty_knobs": "Rössler, 20 knobs",
    "mackey_glass": "Mackey–Glass",
    "vicsek": "Vicsek",
}


def title(system: str) -> str:
    return TITLES.get(system, system.replace("_", " ")) + ("*" if system in SET_ASIDE else "")


def look(search: str) -> dict[str, Any]:
    is_ours = search == "scout"
    return {
        "label": SEARCHES[search][0],
        "color": SEARCHES[search][1],
        "marker": MARKERS[search],
        "markersize": {"scout": 4.5, "limit": 6}.get(search, 2.5),
        "markeredgewidth": 0.8 if MARKERS[search] in "x|" else 0,
        "linewidth": 1.6 if is_ours else 0.7,
        "linestyle": "--" if search == "limit" else "-",
        "zorder": 3 if is_ours else 2,
    }


@styled
def draw(averages: DataFrame, curves: DataFrame) -> Figure:
    last = averages[averages["budget"] == averages["budget"].max()]
    systems = list(last["system"].unique())
    heights = [0.3 + 1.45 * ceil(len(systems) / COLUMNS), max(2.2, 0.6 + 0.2 * len(systems))]
    figure = page(sum(heights))
    halves = figure.add_gridspec(2, 1, height_ratios=heights)
    above, below = figure.add_subfigure(halves[0]), figure.add_subfigure(halves[1])
    draw_curves(above, curves, last, systems)
    with_behaviours = last.dropna(subset="effective_behaviours")
    widths = [1.2, 1, 1] if len(with_behaviours) else [1, 1]
    runs, ami, *behaviours = below.subplots(1, len(widths), width_ratios=widths)
    draw_runs(runs, last, systems)
    draw_dots(ami, last, systems, "ami")
    ami.set(xlabel=f"AMI of the atlas at {last['budget'].max():,} runs", xlim=(-0.03, 1.03), yticklabels=[])
    for axes in behaviours:
        draw_behaviours(axes, with_behaviours)
    for axes, letter in zip((runs, ami, *behaviours), "BCD", strict=False):
        label_panel(axes, letter)
    return figure


def plain_log_axis(axes: Axes) -> None:
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(ScalarFormatter())
    axes.xaxis.set_minor_formatter(NullFormatter())


def draw_curves(figure: SubFigure, curves: DataFrame, last: DataFrame, systems: list[str]) -> None:
    grid = figure.add_gridspec(ceil(len(systems) / COLUMNS), COLUMNS)
    for index, system in enumerate(systems):
        axes = figure.add_subplot(grid[index])
        for search in SEARCHES:
            curve = curves[(curves["system"] == system) & (curves["search"] == search)]
            axes.plot(curve["runs"], curve["effective_phases"], markevery=[-1], clip_on=False, **look(search))
        phases = last["phases"][last["system"] == system].max()
        plain_log_axis(axes)
        axes.set(
            title=f"{title(system)} ({phases} phases)", ylim=(1, phases), xlim=(10, curves["runs"].max())
        )
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set_xlabel("runs" if index >= len(systems) - COLUMNS else "")
        axes.set_ylabel("" if index % COLUMNS else "effective phases")
    figure.suptitle("A", x=0.01, ha="left", fontweight="bold", fontsize=10)
    figure.legend(*axes.get_legend_handles_labels(), loc="upper center", ncols=len(SEARCHES))


def draw_dots(axes: Axes, last: DataFrame, systems: list[str], measure: str) -> None:
    """A row for each system, in which each search has a height of its own."""
    for search, offset in zip(SEARCHES, np.linspace(-0.3, 0.3, len(SEARCHES)), strict=True):
        values = last[last["search"] == search].set_index("system").loc[systems, measure]
        (dots,) = axes.plot(values, np.arange(len(systems)) + offset, **look(search))
        dots.set_linestyle("")
    for row in range(0, len(systems), 2):
        axes.axhspan(row - 0.5, row + 0.5, color="#F2F2F2", linewidth=0, zorder=0)
    axes.set_yticks(range(len(systems)), [title(system) for system in systems])
    axes.set_ylim(len(systems) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)


def draw_runs(axes: Axes, last: DataFrame, systems: list[str]) -> None:
    budget = last["budget"].max()
    draw_dots(axes, last.replace(np.inf, 1.3 * budget), systems, "runs_to_see_all")
    axes.axvline(budget, color="black", linestyle=":", linewidth=0.6)
    plain_log_axis(axes)
    axes.set(xlabel="runs to see each phase five times", xlim=(10, 1.6 * budget))


def draw_behaviours(axes: Axes, rows: DataFrame) -> None:
    systems = list(rows["system"].unique())
    searches = (*PEERS, "scout")
    width = 0.85 / len(searches)
    for place, search in enumerate(searches):
        own = rows[rows["search"] == search]
        axes.bar(
            np.arange(len(systems)) + (place - (len(searches) - 1) / 2) * width,
            own["effective_behaviours"],
            width,
            yerr=own["effective_behaviours_sd"].fillna(0),
            color=SEARCHES[search][1],
            error_kw={"linewidth": 0.6},
        )
    axes.set_xticks(range(len(systems)), [title(system) for system in systems])
    axes.set_ylabel("effective behaviours")
