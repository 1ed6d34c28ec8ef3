"""The heat capacity's peak against the size of the network."""

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from pandas import DataFrame

from phasescout.atlas.style import GREY, label_panel, page, styled
from phasescout.plots.criticality.panels import MAIN, SECOND, beta_axis, each_agent


@styled
def draw(agents: DataFrame, splines: DataFrame) -> Figure:
    figure = page(height=4.8)
    curves, height, place, zipf = figure.subplots(2, 2).flat
    sizes = agents.groupby("group", sort=False)["neurons"].first()
    for rank, (group, neurons) in enumerate(sizes.items()):
        colour = colormaps["viridis"](0.85 * rank / max(len(sizes) - 1, 1))
        each_agent(
            curves, splines[splines["group"] == group], "beta", "heat_capacity", color=colour, linewidth=0.7
        )
        curves.lines[-1].set_label(f"{neurons} neurons")
    beta_axis(curves)
    curves.set_ylabel("heat capacity C, per neuron")
    curves.legend(loc="upper right")
    for axes, measure, label in (
        (height, "peak_height", "height of the peak"),
        (place, "peak_beta", "β of the peak"),
    ):
        _against_size(axes, agents, measure, color=MAIN, label="−β dS/dβ, spline")
        _against_size(axes, agents, f"local_{measure}", color=SECOND, label="Eq. 5")
        axes.set_ylabel(label)
    height.legend(loc="upper left")
    place.axhline(1, color=GREY, linewidth=0.6, zorder=0)
    _zipf_slopes(zipf, agents)
    for axes, letter in zip(figure.axes, "ABCD", strict=True):
        label_panel(axes, letter)
    return figure


def _against_size(axes: Axes, agents: DataFrame, measure: str, color: str, label: str = "") -> None:
    """A dot for each agent, and a line through the medians."""
    medians = agents.groupby("neurons")[measure].median()
    axes.plot(medians.index, medians, color=color, label=label)
    axes.scatter(agents["neurons"], agents[measure], s=8, color=color, linewidths=0)
    axes.set(xscale="log", xlabel="neurons", xlim=(medians.index.min() / 1.4, medians.index.max() * 1.4))
    axes.set_xticks(medians.index, [str(size) for size in medians.index])
    axes.set_xticks([], minor=True)


def _zipf_slopes(axes: Axes, agents: DataFrame) -> None:
    _against_size(axes, agents, "zipf_slope", color=MAIN)
    axes.axhline(-1, color=GREY, linewidth=0.6, zorder=0)
    axes.set_ylabel("Zipf slope")
    low, high = axes.get_ylim()
    axes.set_ylim(low - 0.35 * (high - low), high)  # room for the notes
    for neurons in agents["neurons"].unique():
        slopes = agents.loc[agents["neurons"] == neurons, "zipf_slope"]
        if slopes.isna().any():
            text = f"too many states\nto count in\n{slopes.isna().sum()} of {len(slopes)} agents"
            axes.text(
                neurons,
                0.12,
                text,
                transform=axes.get_xaxis_transform(),
                ha="center",
                va="center",
                color="#555555",
                style="italic",
                fontsize=5,
            )
