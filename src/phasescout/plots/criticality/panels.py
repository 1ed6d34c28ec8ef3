"""Panels that the car's figures share with those of other bodies: one agent, with the others behind it."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, NullFormatter
from pandas import DataFrame

from phasescout.atlas.style import GREY, PALETTE

MAIN, SECOND, THIRD = PALETTE[:3]
SYNERGIES = {
    "synergy_sensors": ("Ψ(S; H, M)", MAIN, "-"),
    "synergy_motors": ("Ψ(M; S, H)", SECOND, "--"),
    "synergy_hidden": ("Ψ(H; S, M)", THIRD, "-."),
}


def featured(agents: DataFrame) -> int:
    return int(agents.query("featured")["agent"].item())


def who_is_shown(agents: DataFrame) -> str:
    others = len(agents) - 1
    behind = {0: "", 1: "; faint lines: the other agent"}.get(
        others, f"; faint lines: the other {others} agents"
    )
    return f"Agent {featured(agents)}{behind}"


def each_agent(axes: Axes, table: DataFrame, x: str, y: str, **style: Any) -> None:
    for _, rows in table.groupby("agent"):
        axes.plot(rows[x], rows[y], **style)


def one_among_others(
    axes: Axes, table: DataFrame, agent: int, x: str, y: str, colour: str, **style: Any
) -> None:
    is_featured = table["agent"] == agent
    each_agent(axes, table[~is_featured], x, y, color=colour, alpha=0.22, linewidth=0.5)
    each_agent(axes, table[is_featured], x, y, color=colour, linewidth=1.4, zorder=3, **style)


def beta_axis(axes: Axes) -> None:
    axes.set(xscale="log", xlabel="inverse temperature β")
    axes.xaxis.set(
        major_formatter=FuncFormatter(lambda value, _: f"{value:g}"), minor_formatter=NullFormatter()
    )
    axes.margins(x=0)
    axes.axvline(1, color=GREY, linewidth=0.6, zorder=0)


def say(axes: Axes, text: str) -> None:
    """Stands in place of what could not be estimated."""
    axes.text(
        0.5, 0.5, text, transform=axes.transAxes, ha="center", va="center", color="#555555", style="italic"
    )


def zipf_axes(axes: Axes, ranks: DataFrame) -> None:
    """With Zipf's law as a guide, at the typical level of the first hundred ranks."""
    axes.set(xscale="log", yscale="log", xlabel="rank of the state", ylabel="probability P(s)")
    if ranks.empty:
        axes.set(xlim=(1, 1000), ylim=(1e-4, 1))
        say(axes, "too many states to count")
        return
    level = (ranks["rank"] * ranks["probability"])[ranks["rank"] <= 100].median()
    last = ranks["rank"].max()
    axes.plot(
        [1, last],
        [level, level / last],
        "--",
        color="black",
        linewidth=0.8,
        label="Zipf's law, 1 / rank",
        zorder=4,
    )


def zipf_panel(axes: Axes, agents: DataFrame, ranks: DataFrame) -> None:
    shown = agents.query("featured").iloc[0]
    label = f"β = {shown['beta']:.3g}, slope {shown['zipf_slope']:.2f}".replace("-", "−")
    one_among_others(axes, ranks, featured(agents), "rank", "probability", MAIN, label=label)
    zipf_axes(axes, ranks)
    if not ranks.empty:
        axes.legend(loc="lower left")
        if featured(agents) not in ranks["agent"].to_numpy():
            say(axes, "this agent: too many states to count")


def heat_capacity_panel(axes: Axes, agents: DataFrame, splines: DataFrame) -> None:
    agent = featured(agents)
    one_among_others(axes, splines, agent, "beta", "heat_capacity", MAIN, label="−β dS/dβ, spline")
    one_among_others(
        axes, splines, agent, "beta", "local_heat_capacity", SECOND, label="Eq. 5", linestyle="--"
    )
    beta_axis(axes)
    axes.set_ylabel("heat capacity C")
    axes.legend(loc="upper left")


def height_panel(axes: Axes, agents: DataFrame, curves: DataFrame, label: str) -> None:
    agent = featured(agents)
    one_among_others(axes, curves, agent, "beta", "height", MAIN, label="mean")
    own = curves[curves["agent"] == agent]
    axes.plot(own["beta"], own["lower_quartile"], ":", color=MAIN, label="quartiles")
    axes.plot(own["beta"], own["upper_quartile"], ":", color=MAIN)
    beta_axis(axes)
    axes.set_ylabel(label, parse_math=False)
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0)


def synergy_panel(axes: Axes, agents: DataFrame, curves: DataFrame) -> None:
    for column, (label, colour, dashes) in SYNERGIES.items():
        one_among_others(
            axes, curves, featured(agents), "beta", column, colour, label=label, linestyle=dashes
        )
    beta_axis(axes)
    axes.set(ylabel="synergy (bits)", xlim=(curves["beta"].min(), curves["beta"].max()), ylim=(0, None))
    axes.legend(loc="upper left")
    uncounted = curves[list(SYNERGIES)].isna().any(axis=1)
    if uncounted.any():
        say(axes, f"too many states to count\nin {uncounted.sum()} of {len(curves)} runs")
