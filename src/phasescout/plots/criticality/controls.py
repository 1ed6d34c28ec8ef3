"""Which signatures tell trained agents from untrained and shuffled ones."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter
from pandas import DataFrame

from phasescout.atlas.style import label_panel, page, styled
from phasescout.criticality.joint_test import ACCEPTED
from phasescout.plots.criticality.panels import MAIN, SECOND, THIRD, beta_axis, each_agent, say, zipf_axes

GROUPS = {"trained": MAIN, "untrained": SECOND, "shuffled": THIRD}
SIGNATURES = {"zipf_slope": "Zipf slope", "peak_beta": "β of the peak", "peak_height": "height of the peak"}
TESTS = SIGNATURES | {
    "slope_and_peak": "slope and β:\nthe paper's two",
    "joint": "all three:\nthe joint test",
}


@styled
def draw(
    agents: DataFrame, ranks: DataFrame, splines: DataFrame, tests: DataFrame, title: str = ""
) -> Figure:
    figure = page(height=6.4)
    panels = figure.subplot_mosaic("AAABBB;CCDDEE;FFFFFF", height_ratios=[1.3, 1, 0.9])
    for group, colour in reversed(GROUPS.items()):
        style = {"color": colour, "linewidth": 0.6, "alpha": 0.7}
        each_agent(panels["A"], ranks[ranks["group"] == group], "rank", "probability", **style)
        each_agent(panels["B"], splines[splines["group"] == group], "beta", "heat_capacity", **style)
    zipf_axes(panels["A"], ranks)
    beta_axis(panels["B"])
    panels["B"].set_ylabel("heat capacity C")
    keys = [Line2D([], [], color=colour, label=group) for group, colour in GROUPS.items()]
    panels["A"].legend(handles=keys + panels["A"].get_legend_handles_labels()[0], loc="lower left")
    for letter, signature in zip("CDE", SIGNATURES, strict=True):
        _signature(panels[letter], agents, signature)
    _shares(panels["F"], tests)
    for letter, axes in panels.items():
        label_panel(axes, letter)
    if title:
        figure.suptitle(title, parse_math=False)
    return figure


def _signature(axes: Axes, agents: DataFrame, signature: str) -> None:
    for place, (group, colour) in enumerate(GROUPS.items()):
        values = agents.loc[agents["group"] == group, signature]
        offsets = np.linspace(-0.3, 0.3, len(values) + 2)[1:-1]
        axes.scatter(place + offsets, values, s=7, color=colour, linewidths=0)
    if signature == "peak_beta":
        axes.set_yscale("log", subs=[2, 5])
        plain = FuncFormatter(lambda value, _: f"{value:g}")
        axes.yaxis.set(major_formatter=plain, minor_formatter=plain)
    low, high = ACCEPTED[signature]
    top = high if np.isfinite(high) else max(axes.get_ylim()[1], 1.1 * low)
    axes.axhspan(low, top, color="#E8E8E8", linewidth=0, zorder=0)
    axes.set(ylabel=SIGNATURES[signature], xlim=(-0.5, len(GROUPS) - 0.5), title="shaded: accepted")
    axes.set_xticks(range(len(GROUPS)), list(GROUPS))
    if missing := agents[signature].isna().sum():
        say(axes, f"no estimate for {missing} agents")


def _shares(axes: Axes, tests: DataFrame) -> None:
    for place, (group, colour) in enumerate(GROUPS.items()):
        row = tests.set_index("group").loc[group]
        counts = row[list(TESTS)]
        bars = axes.bar(
            np.arange(len(TESTS)) + 0.26 * (place - 1), counts / row["agents"], 0.24, color=colour
        )
        axes.bar_label(bars, [f"{count}/{row['agents']}" for count in counts], fontsize=6, padding=1)
    axes.set_xticks(range(len(TESTS)), list(TESTS.values()))
    axes.set(ylabel="share of agents accepted", ylim=(0, 1.12), yticks=[0, 0.5, 1])
