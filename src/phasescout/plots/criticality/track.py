"""Fig. 1: the mountain car."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch
from matplotlib.transforms import Affine2D, ScaledTranslation

from phasescout.atlas.style import page, styled
from phasescout.criticality.kernels import track
from phasescout.plots.criticality.panels import MAIN, SECOND, THIRD

CAR_AT = -0.22
ASPECT = 0.3


@styled
def draw() -> Figure:
    figure = page(height=2.0, width=4.6)
    axes = figure.subplots()
    x = np.linspace(track.LEFT_TOP, track.RIGHT_TOP, 300)
    axes.fill_between(x, track.height(x), -1.25, color="#EEEEEE", linewidth=0)
    axes.plot(x, track.height(x), color="black")
    valley = np.linspace(*track.VALLEY, 20)
    axes.plot(valley, track.height(valley), color=THIRD, linewidth=2.5)
    axes.text(valley.mean(), -0.88, "valley", ha="center", color=THIRD)
    axes.plot([track.RIGHT_TOP] * 2, [1, 1.45], color="black", linewidth=0.8)
    axes.fill(track.RIGHT_TOP + np.array([0, -0.11, 0]), [1.45, 1.35, 1.25], color=SECOND)
    axes.text(track.RIGHT_TOP - 0.13, 1.35, "the top", ha="right", va="center", color=SECOND)
    rule = f"v ← v + {track.ENGINE} a − {track.GRAVITY} cos 3x\n|v| ≤ {track.SPEED_LIMIT},  a ∈ {{−1, 0, 1}}"
    axes.text(valley.mean(), 0.9, rule, ha="center", va="center", linespacing=1.6)
    axes.set(
        xlabel="position x", ylabel="height y = sin 3x", ylim=(-1.25, 1.5), aspect=ASPECT, yticks=[-1, 0, 1]
    )
    axes.set_xticks(np.pi * np.array([-3, -2, -1, 0, 1]) / 6, ["−π/2", "−π/3", "−π/6", "0", "π/6"])
    _car(axes)
    return figure


def _car(axes: Axes) -> None:
    """Drawn in inches, so that its wheels stay round."""
    tilt = np.arctan(ASPECT * 3 * np.cos(3 * CAR_AT))
    on_track = ScaledTranslation(CAR_AT, np.sin(3 * CAR_AT), axes.transData)  # type: ignore[arg-type]
    inches = Affine2D().rotate(tilt) + axes.figure.dpi_scale_trans + on_track
    for corner, width, height in (((-0.14, 0.06), 0.28, 0.06), ((-0.08, 0.12), 0.13, 0.05)):
        axes.add_artist(
            FancyBboxPatch(corner, width, height, "round,pad=0.012", color=MAIN, transform=inches)
        )
    for wheel in (-0.085, 0.085):
        axes.add_artist(Circle((wheel, 0.042), 0.034, facecolor="white", edgecolor="black", transform=inches))
