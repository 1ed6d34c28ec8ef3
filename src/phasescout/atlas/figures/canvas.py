"""What the figures share: the sheet and its axes. Text that a user wrote is never read as math."""

import re
from collections.abc import Sequence
from io import BytesIO
from textwrap import fill
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from phasescout.atlas.diagram import Scale
from phasescout.atlas.style import styled
from phasescout.atlas.wording import clipped

LETTERS_PER_INCH = 17
"""Of a title or an axis's label. The legend's smaller type has about as many beside its handle."""
BEFORE_NUMBER = re.compile(r" = |(?<=\w) (?=\d+\b(?!\.))")
GLUE = "\N{NO-BREAK SPACE}"
MOST_CHOICES_NAMED = 30
MOST_VECTOR_DOTS = 5000
"""More are saved as a picture, so that a PDF stays quick to open."""


class Sheet(Figure):
    """A figure that keeps its look wherever it is saved. A notebook shows it even without pyplot."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__(figsize=(width, height), dpi=200, layout=ConstrainedLayoutEngine(w_pad=0.06))

    @styled
    def savefig(self, *args: Any, **options: Any) -> None:
        super().savefig(*args, **options)

    def _repr_png_(self) -> bytes:
        picture = BytesIO()
        self.savefig(picture, format="png", dpi=self.dpi)
        return picture.getvalue()


def wrapped(text: str, inches: float, lines: int = 3) -> str:
    """A number stays on one line with what it counts."""
    glued = BEFORE_NUMBER.sub(lambda match: match[0].replace(" ", GLUE), clipped(text, 1000))
    return fill(glued, int(LETTERS_PER_INCH * inches), max_lines=lines, placeholder=" …").replace(GLUE, " ")


def name_axis(axis: Axis, name: str, inches: float = 2.5) -> None:
    axis.set_label_text(
        wrapped(clipped(name, int(1.5 * LETTERS_PER_INCH * inches)), inches, 3), parse_math=False
    )


def set_scales(axes: Axes, x: Scale, y: Scale, size: tuple[float, float]) -> None:
    axes.set(xscale="log" if x.log else "linear", yscale="log" if y.log else "linear")
    axes.set(xlim=x.span, ylim=y.span)
    axes.spines[:].set_visible(True)
    for axis, scale, inches in zip((axes.xaxis, axes.yaxis), (x, y), size, strict=True):
        name_axis(axis, scale.name, inches)
        ratio = scale.span[1] / scale.span[0] if scale.log else 0
        if scale.choices:
            name_ticks(axis, scale.choices, inches)
        elif scale.log and ratio < 500:
            # Over few decades, matplotlib's own labels of minor ticks run into one another.
            axis.set_major_locator(LogLocator(subs=(1, 3)) if ratio > 10 else MaxNLocator(4))
            axis.set_major_formatter("{x:g}")
            axis.set_minor_formatter(NullFormatter())
        elif not scale.log:
            axis.set_major_locator(
                MaxNLocator(int(2.5 * inches) + 1, integer=scale.discrete, steps=[1, 2, 5, 10])
            )


def name_ticks(axis: Axis, names: Sequence[str], inches: float) -> None:
    """At 0, 1, and so on."""
    ticks = range(0, len(names), (len(names) - 1) // MOST_CHOICES_NAMED + 1)
    texts = [clipped(names[tick], 24) for tick in ticks]
    is_crowded = axis is axis.axes.xaxis and len(texts) * max(map(len, texts)) > LETTERS_PER_INCH * inches
    slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if is_crowded else {}
    axis.set_ticks(ticks, texts, parse_math=False, **slant)
