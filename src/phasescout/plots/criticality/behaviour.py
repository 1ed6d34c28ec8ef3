"""Fig. 3: the car's behaviour below, at and above the working point."""

from matplotlib.figure import Figure
from pandas import DataFrame

from phasescout.atlas.style import label_panel, page, styled
from phasescout.criticality.kernels import track
from phasescout.plots.criticality.panels import MAIN, height_panel, who_is_shown

POSITIONS = (track.LEFT_TOP - 0.06, track.RIGHT_TOP + 0.06)
VELOCITIES = (-1.1 * track.SPEED_LIMIT, 1.1 * track.SPEED_LIMIT)


@styled
def draw(agents: DataFrame, curves: DataFrame, paths: DataFrame) -> Figure:
    figure = page(height=5.8)
    grid = figure.add_gridspec(3, 3, height_ratios=[1.4, 0.8, 1.6])
    for column, (beta, path) in enumerate(paths.groupby("beta")):
        portrait, series = figure.add_subplot(grid[0, column]), figure.add_subplot(grid[1, column])
        portrait.plot(path["position"], path["velocity"], color=MAIN, linewidth=0.35)
        portrait.set(title=f"β = {beta:g}", xlabel="position x", xlim=POSITIONS, ylim=VELOCITIES)
        series.plot(path["step"], path["position"], color=MAIN, linewidth=0.5)
        series.set(xlabel="step", xlim=(0, len(path)), ylim=POSITIONS)
        label_panel(portrait, "ABC"[column])
        if column == 0:
            portrait.set_ylabel("velocity v")
            series.set_ylabel("position x")
    heights = figure.add_subplot(grid[2, :])
    height_panel(heights, agents, curves, "height y")
    heights.set_ylim(-1.05, 1.05)
    label_panel(heights, "D")
    figure.suptitle(who_is_shown(agents))
    return figure
