"""The panel that shows one run's phase coherence against time."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D

from phasescout.base.arrays import Array
from phasescout.curiosity.behaviours import COHERENT

# Okabe and Ito's colours, which the clusters' palette reaches last; then Tol's bright ones.
POPULATION_COLOURS = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9"),
    *("#D55E00", "#CCBB44", "#AA3377", "#999999", "#6A51A3"),
)
OVERALL_COLOUR = "#111111"


def population_colour(population: int) -> str:
    return POPULATION_COLOURS[population % len(POPULATION_COLOURS)]


def draw_coherence(axes: Axes, times: Array, overall: Array, populations: Array | None = None) -> None:
    """`overall` is (times,) and `populations` is (times, populations). The caller labels the axes."""
    if populations is not None:
        # Coherent populations all lie at 1, so they take turns in one dashed line.
        at_one = [k for k, coherence in enumerate(populations.T) if coherence.min() >= COHERENT]
        for population, coherence in enumerate(populations.T):
            (line,) = axes.plot(times, coherence, color=population_colour(population), linewidth=0.7)
            if population in at_one:
                dashes = (-2 * at_one.index(population), (2, 2 * (len(at_one) - 1)))
                line.set(linewidth=1.8, linestyle=dashes if len(at_one) > 1 else "-", solid_capstyle="butt")
    axes.plot(times, overall, color=OVERALL_COLOUR, linewidth=0.7, solid_capstyle="butt")
    axes.set(
        xlim=(times[0], times[-1]), ylim=(-0.03, 1.06), yticks=(0, 0.5, 1), yticklabels=("0", "0.5", "1")
    )
    axes.locator_params(axis="x", nbins=3)


def coherence_legend(populations: int) -> Sequence[Line2D]:
    """Handles for `legend(handles=...)`."""
    labels = [f"population {k + 1}" if populations <= 3 or k == 0 else f"{k + 1}" for k in range(populations)]
    each = [Line2D([], [], color=population_colour(k), label=label) for k, label in enumerate(labels)]
    return [Line2D([], [], color=OVERALL_COLOUR, label="all oscillators"), *each]


def title_with_badge(axes: Axes, number: int, colour: str, title: str = "") -> None:
    """Head the panel with its cluster's number on its cluster's colour."""
    draw_badge(axes, (0, 1), number, colour, coordinates="axes fraction", offset=(4, 7))
    axes.annotate(title, (0, 1), (11, 7), "axes fraction", "offset points", va="center_baseline", size=6.5)


def draw_badge(
    axes: Axes,
    at: tuple[float, float],
    number: int,
    colour: str,
    coordinates: str = "data",
    offset: tuple[float, float] = (0, 0),
) -> None:
    red, green, blue = to_rgb(colour)
    is_light = 0.3 * red + 0.59 * green + 0.11 * blue > 0.55
    axes.annotate(
        str(number),
        at,
        offset,
        coordinates,
        "offset points",
        ha="center",
        va="center_baseline",
        size=5.5,
        weight="bold",
        color="black" if is_light else "white",
        bbox={
            "boxstyle": f"circle,pad={0.25 if number < 10 else 0.1}",
            "fc": colour,
            "ec": "white",
            "lw": 0.4,
        },
        annotation_clip=False,
        zorder=6,
    )
