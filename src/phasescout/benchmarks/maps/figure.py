"""Each system's true map beside the one that phasescout found, under the overlaps of all methods."""

from itertools import count
from math import ceil

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from sklearn.metrics import mutual_info_score

from phasescout.atlas.style import GREY, METHODS, page, phase_colour, styled
from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.overlap import matches
from phasescout.benchmarks.maps.report import Maps
from phasescout.benchmarks.maps.truths import TrueMap

COLUMNS = 2
BINS = 8
LOOKS = {
    "pca_ward": ("PCA and Ward, told the number", METHODS["pca"][1], "s"),
    "pca_hdbscan": ("PCA and HDBSCAN", METHODS["random_projection"][1], "v"),
    "vae_hdbscan": ("VAE and HDBSCAN", METHODS["vae"][1], "^"),
    "told": ("told the true labels", "#000000", "_"),
    "phasescout": ("phasescout", METHODS["scout"][1], "o"),
}


@styled
def draw(systems: list[Maps], averages: pd.DataFrame) -> Figure:
    rows = ceil(len(systems) / COLUMNS)
    heights = [2.6, 1.25 * rows]
    figure = page(sum(heights))
    halves = figure.add_gridspec(2, 1, height_ratios=heights)
    above, below = figure.add_subfigure(halves[0]), figure.add_subfigure(halves[1])
    draw_overlaps(above.subplots(), averages[averages["sampling"] == "directed"])
    panels = below.subplots(rows, 3 * COLUMNS, squeeze=False).reshape(-1, 3)
    for maps, axes in zip(systems, panels, strict=False):
        draw_pair(maps, *axes)
    for unused in panels[len(systems) :].flat:
        unused.set_axis_off()
    return figure


def draw_overlaps(axes: Axes, averages: pd.DataFrame) -> None:
    for method, (label, colour, marker) in LOOKS.items():
        own = averages[averages["method"] == method]
        axes.plot(own["system"], own["overlap"], marker, color=colour, label=label, markersize=4)
    axes.set(ylabel="overlap", ylim=(-0.03, 1.03))
    axes.tick_params("x", labelrotation=90)
    axes.grid(axis="x", color=GREY, linewidth=0.3)
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=len(LOOKS))


def plane(true: TrueMap) -> tuple[Array, list[str]]:
    """The probes along the two knobs that say most about the phase. Along one knob, they are stacked."""
    if len(true.knobs) == 1:
        return np.column_stack([true.points, np.linspace(0, 1, len(true.points))]), [*true.knobs, ""]
    phases = [str(phase) for phase in true.phases]
    information = [mutual_info_score(phases, (BINS * column).astype(int)) for column in true.points.T]
    shown = np.sort(np.argsort(information)[-2:])
    return true.points[:, shown], [true.knobs[knob] for knob in shown]


def draw_pair(maps: Maps, left: Axes, right: Axes, key: Axes) -> None:
    """A found phase has the colour of the true one that it is matched to, or else one of its own."""
    found = next(labels for trial, labels in maps.found.items() if trial[:2] == ("directed", "phasescout"))
    matched = matches(maps.true.phases, found)
    colours = map(phase_colour, count())
    true_colours = {phase: next(colours) for phase in matched.index}
    found_colours = {label: true_colours[phase] for phase, label in matched["found"].dropna().items()}
    found_colours |= {label: next(colours) for label in sorted(set(found) - {None, *found_colours})}
    points, knobs = plane(maps.true)
    x, y = points.T
    for axes, labels, palette in ((left, maps.true.phases, true_colours), (right, found, found_colours)):
        axes.scatter(x, y, s=4, c=[palette.get(label, GREY) for label in labels], linewidths=0)
        axes.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[], xlabel=knobs[0])
    left.set(title=maps.system, ylabel=knobs[1])
    right.set_title(f"found: {matched['overlap'].mean():.2f}")
    dots = [Line2D([], [], color=colour, marker="o", markersize=3, ls="") for colour in true_colours.values()]
    legend = key.legend(
        dots, list(true_colours), loc="center left", labelspacing=0.15, handletextpad=0, borderaxespad=-1
    )
    legend.set_in_layout(False)
    key.set_axis_off()
