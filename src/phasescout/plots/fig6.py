"""Fig. 6: human-aligned search of the ten-population model."""

import textwrap

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, to_hex
from matplotlib.figure import Figure, SubFigure
from matplotlib.patches import Patch
from pandas import DataFrame

from phasescout.atlas.style import GREY, METHODS, page, styled
from phasescout.base.arrays import Array
from phasescout.plots.clusters import (
    draw_latent,
    draw_representatives,
    latent_columns,
    legend_of_traces,
    number_representatives,
    trace_rows,
)
from phasescout.plots.panels import Tables, lettered, rows, subtitle
from phasescout.plots.sketch import INK, draw_populations

SCORE_COLOURS = ListedColormap(colormaps["viridis_r"](np.linspace(0.05, 0.9, 101)))
ALIGNED, ALIGNED_PALE = "#882255", "#DDAAC4"
COLUMNS = 5


@styled
def draw_fig6(tables: Tables, scored_by: str) -> Figure:
    heights = [1.6, 2.4, 0.55 + 0.95 * trace_rows(tables["traces"], COLUMNS)]
    figure = page(sum(heights))
    top, middle, bottom = rows(figure, heights)
    loop, model = lettered(top, "AB", [3.4, 1])
    latent, effect = lettered(middle, "CE", [2.5, 1])
    (traces,) = lettered(bottom, "D")
    populations = tables["traces"].filter(like="population_").shape[1]

    _draw_loop(loop.subplots(), scored_by)
    draw_populations(model.subplots(), populations)
    subtitle(model, r"couplings $K_{ij}$, offset $\alpha$")
    aligned, frozen = latent.subplots(1, 2)
    draw_latent(aligned, tables["aligned"].assign(copies=1))
    aligned.set_title("aligned latent space", pad=3)
    _draw_frozen(latent, frozen, tables["frozen"])
    subtitle(latent, "replicate 0")
    _draw_effect(effect.subplots(), tables["effect"])
    draw_representatives(traces, tables["traces"], COLUMNS)
    subtitle(traces, "populations that vary; cluster size")
    legend_of_traces(traces, populations)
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


def _draw_frozen(panel: SubFigure, axes: Axes, runs: DataFrame) -> None:
    x, y = latent_columns(runs)
    draw_latent(axes, runs.head(0).assign(copies=1), numbered=False)
    dots = axes.scatter(runs[x], runs[y], s=3, c=runs.score, cmap=SCORE_COLOURS, vmin=0, vmax=1, lw=0)
    panel.colorbar(dots, ax=axes, label="acceptance probability", ticks=[0, 0.5, 1], aspect=25, pad=0.02)
    scores = runs.groupby("cluster").score.first()
    number_representatives(axes, runs, x, y, lambda cluster: to_hex(SCORE_COLOURS(scores[cluster])))
    axes.set_title("frozen latent space, as scored", pad=3)


def _draw_effect(axes: Axes, effect: DataFrame) -> None:
    """Bars are means, and dots are replicates."""
    names = []
    several_rounds = effect.scoring_rounds.max() > 1
    for place, (_, runs) in enumerate(effect.groupby(["search", "scoring_rounds"], sort=False)):
        search, rounds = runs.search.iloc[0], runs.scoring_rounds.iloc[0]
        names.append(f"{search} {rounds}" if rounds and several_rounds else search)
        if rounds:
            _draw_bar(axes, place - 0.22, 0.42, runs.share_of_accepted.to_numpy(), ALIGNED)
            _draw_bar(axes, place + 0.22, 0.42, runs.share_of_simulated.to_numpy(), ALIGNED_PALE)
        else:
            colour = GREY if search == "random" else METHODS["vae"][1]
            _draw_bar(axes, place, 0.42, runs.share_of_simulated.to_numpy(), colour)
    labels = {ALIGNED: "of accepted runs", ALIGNED_PALE: "of all runs, rejected ones too"}
    handles = [Patch(color=colour, label=label) for colour, label in labels.items()]
    axes.legend(handles=handles, loc="upper left", handlelength=1, borderaxespad=0.1, labelspacing=0.2)
    axes.set_xticks(range(len(names)), names, rotation=90 if several_rounds else 0)
    axes.set(ylim=(0, 120), yticks=range(0, 101, 25), xlabel="search")
    axes.set_ylabel("runs with several non-trivial\npopulations (%)")
    axes.spines["left"].set_bounds(0, 100)


def _draw_bar(axes: Axes, place: float, width: float, shares: Array, colour: str) -> None:
    axes.bar(place, 100 * shares.mean(), width, color=colour)
    places = place + np.linspace(-0.15, 0.15, len(shares) + 2)[1:-1]
    axes.plot(places, 100 * shares, "o", ms=2.4, mfc="white", mec="black", mew=0.5)
