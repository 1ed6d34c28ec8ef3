"""Fig. 5: the chiral breather, from the search's find to the two-population phase diagram."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from phasescout.atlas.style import PALETTE, label_panel, page, styled
from phasescout.base.arrays import Array
from phasescout.curiosity.behaviours import Trace
from phasescout.curiosity.breather import Breather, Findings
from phasescout.curiosity.chiral_boundary import Outcome, PairRun
from phasescout.plots.panels import rows
from phasescout.plots.sketch import draw_populations
from phasescout.plots.traces import (
    OVERALL_COLOUR,
    draw_badge,
    draw_coherence,
    population_colour,
    title_with_badge,
)

OUTCOMES = {
    Outcome.BREATHER: (PALETTE[5], "o"),
    Outcome.STABLE: (PALETTE[6], "s"),
    Outcome.NEITHER: ("#555555", "x"),
}
MEAN: dict[str, Any] = {"color": "#777777", "linestyle": (0, (4, 2)), "linewidth": 1.3}
THEORY: dict[str, Any] = {
    "color": "#E69F00",
    "linewidth": 2.6,
    "alpha": 0.55,
    "zorder": 1,
    "solid_capstyle": "butt",
}


@styled
def draw_fig5(
    picked: tuple[Findings, Breather] | None,
    grid: Sequence[PairRun],
    boundary: tuple[Array, Array],
    examples: Sequence[PairRun],
) -> Figure:
    figure = page(5.1)
    top, bottom = rows(figure, [1, 1.3])
    coherence, phases, model = top.subplots(1, 3, width_ratios=[1.25, 1.1, 1])
    if picked:
        _draw_found(coherence, phases, *picked)
    else:
        message = "The search found no chiral breather.\nGive systems.three_population more rounds."
        coherence.text(0.5, 0.5, message, ha="center", va="center", color="#B00020")
        coherence.set_axis_off()
        phases.set_axis_off()
    draw_populations(model, 2)
    model.set_title(r"two populations, $\beta = \pi/2 - \alpha$")

    panels = bottom.subplot_mosaic([["diagram", "1"], ["diagram", "2"]], width_ratios=[1, 1.05])
    _draw_diagram(panels["diagram"], grid, boundary)
    for number, run in enumerate(examples, 1):
        _draw_example(panels[str(number)], number, run)
        draw_badge(panels["diagram"], (run.beta, run.ratio), number, OUTCOMES[run.outcome][0])
    panels["1"].tick_params(labelbottom=False)
    panels["2"].set_xlabel("time")
    panels["2"].legend(loc="lower center", ncols=3)
    for axes, letter in ((coherence, "A"), (model, "B"), (panels["diagram"], "C")):
        label_panel(axes, letter)
    return figure


def _draw_overall_and_mean(axes: Axes, trace: Trace) -> None:
    draw_coherence(axes, trace.times, trace.overall)
    axes.lines[-1].set_label("all oscillators")
    axes.plot(trace.times, trace.coherence.mean(axis=1), label="mean of the populations", **MEAN)
    axes.set_ylabel("coherence")


def _draw_found(coherence: Axes, phases: Axes, found: Findings, breather: Breather) -> None:
    _draw_overall_and_mean(coherence, breather.trace)
    coherence.set(xlabel="time", title=f"found: run {breather.run} of replicate {found.replicate}")
    coherence.legend(loc="lower center", ncols=2, borderaxespad=0.1, columnspacing=1)

    times, reference = breather.trace.times, breather.pair[0]
    ahead = breather.phases - breather.phases[:, [reference]]
    turns = (ahead / (2 * np.pi)) - np.round(ahead[0] / (2 * np.pi))
    for population, lead in enumerate(turns.T):
        look: dict[str, Any] = {"linewidth": 3.5, "alpha": 0.35} if population == reference else {}
        phases.plot(
            times, lead, color=population_colour(population), label=f"population {population + 1}", **look
        )
    phases.set(xlabel="time", ylabel=f"turns ahead of population {reference + 1}", xlim=(times[0], times[-1]))
    phases.locator_params(axis="x", nbins=3)
    phases.legend()


def _draw_diagram(axes: Axes, grid: Sequence[PairRun], boundary: tuple[Array, Array]) -> None:
    betas, ratios = boundary
    top = max(run.ratio for run in grid) + 0.25
    axes.fill_between(
        betas, np.minimum(ratios, top), top, color=OUTCOMES[Outcome.BREATHER][0], alpha=0.13, lw=0
    )
    edge = np.r_[betas, np.pi / 2], np.r_[np.minimum(ratios, top), top]
    axes.fill_between(*edge, color=OUTCOMES[Outcome.STABLE][0], alpha=0.16, lw=0)
    axes.plot(betas, ratios, color=OVERALL_COLOUR, label=r"Eq. 8: $\Delta K = 2K_\mathrm{inter}\tan\beta$")
    for outcome, (colour, marker) in OUTCOMES.items():
        if points := [(run.beta, run.ratio) for run in grid if run.outcome == outcome]:
            axes.plot(*np.transpose(points), marker, color=colour, ms=2.8, mew=0.7, label=outcome)
    axes.set(xlim=(0, np.pi / 2), ylim=(0, top), title="simulations with $N = 32$")
    axes.set(
        xlabel=r"shifted phase offset $\beta$",
        ylabel=r"$\Delta K / K_\mathrm{inter}$, with $\Delta K = K_{11} - K_{22}$",
    )
    axes.set_xticks(np.pi * np.arange(5) / 8, ["0", "π/8", "π/4", "3π/8", "π/2"])
    axes.figure.legend(
        *axes.get_legend_handles_labels(), loc="outside lower left", ncols=4, columnspacing=1.2
    )


def _draw_example(axes: Axes, number: int, run: PairRun) -> None:
    _draw_overall_and_mean(axes, run.trace)
    axes.plot(run.trace.times, run.closed_form, label="Eq. 7", **THEORY)
    title = rf"{run.outcome}: $\beta$ = {run.beta:g}, $\Delta K / K_\mathrm{{inter}}$ = {run.ratio:g}"
    title_with_badge(axes, number, OUTCOMES[run.outcome][0], title)
