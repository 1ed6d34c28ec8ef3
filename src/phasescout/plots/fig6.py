"""Fig. 6: human-aligned search of the ten-population model."""

import math
import textwrap

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize, to_hex
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from pandas import DataFrame

from phasescout.arrays import Array
from phasescout.curiosity.survey import Survey
from phasescout.plots.score_sheet import draw_representatives
from phasescout.plots.sketch import INK, draw_populations
from phasescout.plots.style import GREY, METHODS, label_panel, page, phase_colour, styled
from phasescout.plots.traces import draw_badge

View = tuple[Survey, list[int]]
"""A survey, and the two latent dimensions in which to show it."""

SCORE_COLOURS = ListedColormap(colormaps["viridis_r"](np.linspace(0.05, 0.9, 101)))
ALIGNED, ALIGNED_PALE = "#882255", "#DDAAC4"


@styled
def draw_fig6(scored: View, final: View, scores: Array, effect: DataFrame, scored_by: str) -> Figure:
    heights = [1.55, 2.25, 0.65 + 0.95 * math.ceil(len(final[0].traces) / 5)]
    figure = page(sum(heights))
    top, middle, bottom = figure.subfigures(3, 1, height_ratios=heights).flat

    loop, model = top.subplots(1, 2, width_ratios=[3.4, 1])
    _draw_loop(loop, scored_by)
    draw_populations(model, final[0].traces[0].coherence.shape[1])
    model.set_title(r"couplings $K_{ij}$, offset $\alpha$")

    aligned, frozen, shares = middle.subplots(1, 3)
    _draw_latent(aligned, final, [phase_colour(cluster) for cluster in range(len(final[0].sizes))])
    aligned.set_title("aligned latent space")
    _draw_latent(frozen, scored, [to_hex(colour) for colour in SCORE_COLOURS(scores)])
    frozen.set_title("frozen latent space, as scored")
    scale = ScalarMappable(Normalize(0, 1), SCORE_COLOURS)
    middle.colorbar(scale, ax=frozen, label="acceptance probability", ticks=[0, 0.5, 1], aspect=25, pad=0.02)
    _draw_effect(shares, effect)

    draw_representatives(bottom, final[0], columns=5)
    bottom.suptitle("D", x=0.055, ha="left", weight="bold", size=10)
    for axes, letter in ((loop, "A"), (model, "B"), (aligned, "C"), (shares, "E")):
        label_panel(axes, letter)
    return figure


def _draw_loop(axes: Axes, scored_by: str) -> None:
    boxes = {
        "naive": (0.08, 0.8, "naive\nsearch", "#EEEEEE"),
        "freeze": (0.35, 0.8, "freeze its latent\nspace, and cluster it", "#EEEEEE"),
        "score": (0.64, 0.8, "score each cluster's\nrepresentative", "#FBF0C8"),
        "new": (0.08, 0.27, "new latent\nspace", "#F1DCE6"),
        "run": (0.35, 0.27, "draw a goal, mutate\nits nearest run", "#F1DCE6"),
        "filter": (0.64, 0.27, "find the run's cluster\nin the frozen space", "#FBF0C8"),
        "reject": (0.92, 0.27, "reject, with\n1 − score", "#EEEEEE"),
    }
    drawn = {}
    for name, (x, y, label, colour) in boxes.items():
        box = {"boxstyle": "round,pad=0.45", "fc": colour, "ec": INK, "lw": 0.5}
        drawn[name] = axes.text(x, y, label, ha="center", va="center", bbox=box)

    def arrow(source: str, target: str, path: str = "arc3") -> None:
        ends = {"patchA": drawn[source].get_bbox_patch(), "patchB": drawn[target].get_bbox_patch()}
        look = {"arrowstyle": "-|>", "color": INK, "lw": 0.7, "connectionstyle": path, **ends}
        axes.annotate("", boxes[target][:2], boxes[source][:2], arrowprops=look)

    for pair in ("naive freeze", "freeze score", "score filter", "new run", "run filter", "filter reject"):
        arrow(*pair.split())
    arrow("naive", "new")
    arrow("filter", "new", "bar,fraction=-0.105")
    axes.text(0.09, 0.535, "warm start: its weights and best-scored runs", size=6, va="center")
    axes.text(
        0.36,
        -0.075,
        "accept, with the score as probability; retrain after each round",
        size=6,
        ha="center",
        va="top",
    )
    source = textwrap.fill(scored_by[0].upper() + scored_by[1:], 24, max_lines=5, placeholder=" …")
    axes.text(0.77, 0.8, source, va="center", size=6.5, weight="bold", parse_math=False)
    axes.set(xlim=(0, 1), ylim=(-0.2, 1))
    axes.set_axis_off()


def _draw_latent(axes: Axes, view: View, colours: list[str]) -> None:
    survey, dimensions = view
    points = survey.latent[:, dimensions]
    axes.scatter(
        *points.T, c=np.array(colours)[survey.clusters.labels], s=2, lw=0, alpha=0.6, rasterized=True
    )
    for cluster, run in enumerate(survey.clusters.representatives):
        draw_badge(axes, tuple(points[run]), cluster + 1, colours[cluster])
    axes.set(xlabel=f"latent dimension {dimensions[0] + 1}", ylabel=f"latent dimension {dimensions[1] + 1}")


def _draw_effect(axes: Axes, effect: DataFrame) -> None:
    """Bars are means, and dots are replicates."""
    names = []
    several_rounds = effect.scoring_rounds.max() > 1
    for place, (_, rows) in enumerate(effect.groupby(["search", "scoring_rounds"], sort=False)):
        search, rounds = rows.search.iloc[0], rows.scoring_rounds.iloc[0]
        names.append(f"{search}\n{rounds}" if rounds and several_rounds else search)
        if rounds:
            _draw_bar(axes, place - 0.22, 0.42, rows.share_of_accepted.to_numpy(), ALIGNED)
            _draw_bar(axes, place + 0.22, 0.42, rows.share_of_simulated.to_numpy(), ALIGNED_PALE)
        else:
            colour = GREY if search == "random" else METHODS["vae"][1]
            _draw_bar(axes, place, 0.42, rows.share_of_simulated.to_numpy(), colour)
    labels = {ALIGNED: "of accepted runs", ALIGNED_PALE: "of all runs, rejected ones too"}
    handles = [Patch(color=colour, label=label) for colour, label in labels.items()]
    axes.legend(handles=handles, loc="upper left", handlelength=1, borderaxespad=0.1, labelspacing=0.2)
    axes.set_xticks(range(len(names)), names)
    axes.set(ylim=(0, 120), yticks=range(0, 101, 25), xlabel="search")
    axes.set_ylabel("runs with several non-trivial\npopulations (%)")
    axes.spines["left"].set_bounds(0, 100)


def _draw_bar(axes: Axes, place: float, width: float, shares: Array, colour: str) -> None:
    axes.bar(place, 100 * shares.mean(), width, color=colour)
    places = place + np.linspace(-0.15, 0.15, len(shares) + 2)[1:-1]
    axes.plot(places, 100 * shares, "o", ms=2.4, mfc="white", mec="black", mew=0.5)
