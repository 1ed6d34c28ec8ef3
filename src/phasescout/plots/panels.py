"""Lettered panels that hold several axes, and labels that several figures share."""

from collections.abc import Mapping, Sequence

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.transforms import ScaledTranslation
from numpy import pi
from pandas import DataFrame

SYSTEM_TITLES = {
    "uniform": "uniform model",
    "chimera": "chimera model",
    "three_population": "three populations",
}
QUARTERS = ("1st", "2nd", "3rd", "4th")
QUIET = "#555555"

Tables = Mapping[str, DataFrame]
"""The numbers behind a figure, by the name of their file in results/tables."""
Ranges = Mapping[str, Sequence[float]]


def rows(figure: Figure, heights: Sequence[float]) -> list[SubFigure]:
    return list(figure.subfigures(len(heights), 1, height_ratios=heights, squeeze=False)[:, 0])


def lettered(row: SubFigure, letters: str, widths: Sequence[float] | None = None) -> list[SubFigure]:
    """Split a row into panels. Their letters stand in line, whatever each panel holds."""
    panels = list(row.subfigures(1, len(letters), width_ratios=widths, squeeze=False)[0])
    for panel, letter in zip(panels, letters, strict=True):
        panel.suptitle(letter, x=0.0, ha="left", fontweight="bold", fontsize=rcParams["font.size"] + 3)
    return panels


def subtitle(panel: SubFigure, text: str) -> None:
    """A line of text beside the panel's letter."""
    beside_letter = panel.transSubfigure + ScaledTranslation(0.19, -0.125, panel.dpi_scale_trans)
    panel.text(0, 1, text, transform=beside_letter, color=QUIET)


def angle_ticks(axes: Axes, limits: Sequence[float]) -> None:
    """Mark the x axis in fractions of π, if it spans the paper's quarter turn."""
    if limits[0] == 0 and abs(limits[1] - pi / 2) < 1e-3:
        axes.set_xticks([0, pi / 4, pi / 2], ["0", "π/4", "π/2"])


def featured(table: DataFrame, replicates: int) -> str:
    """Which search the table comes from. Replicates count from 0, as their folders do."""
    return f"replicate {table.replicate.iloc[0]}" + (f" (best of {replicates})" if replicates > 1 else "")
