"""The options that several commands share, and the study that they describe."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from phasescout.base.errors import InputError

if TYPE_CHECKING:
    from phasescout.api.study import Study

Folder = Annotated[Path, Argument(metavar="STUDY", help="The study's folder.", show_default=False)]
Ranges = Annotated[
    list[str] | None,
    Option(
        "--range",
        "-r",
        metavar="NAME=VALUES",
        help="Once for each parameter: F=0.01:0.08, rate=1e-3:10:log, n=2:9:int, wall=open,closed, "
        "or fixed, dt=0.01. A study's folder remembers them.",
    ),
]
Observes = Annotated[
    str | None,
    Option(metavar="KIND", help="series (the default), phases, particles, field, image or vector."),
]
StrategyName = Annotated[str | None, Option(metavar="NAME", help="scout (the default), paper or random.")]
Formula = Annotated[
    str | None, Option(metavar="FORMULA", help='Allow only settings where, say, "a + b < 1".')
]
Seed = Annotated[int | None, Option(metavar="N", help="0 by default.")]
KeepMb = Annotated[
    float | None,
    Option(metavar="MB", help="Thin an observation that is larger; 32 by default, and 0 keeps none."),
]
ScoresFile = Annotated[Path | None, Option(metavar="FILE", help="Steer by scores saved from the atlas page.")]
Page = Annotated[Path, Option("--output", "-o", metavar="FILE", help="The atlas page.")]
RunsFile = Annotated[Path | None, Option("--runs", metavar="FILE", help="Also write the runs as a CSV file.")]


def parse_ranges(texts: list[str]) -> dict[str, Any]:
    from phasescout.space.axes import from_text
    from phasescout.space.space import naming

    ranges = {}
    for text in texts:
        name, _, values = (part.strip() for part in text.partition("="))
        if not name or not values:
            raise InputError(f"--range {text} is not NAME=VALUES. Write it like F=0.01:0.08.")
        if name in ranges:
            raise InputError(f"{name} has two ranges. Keep one.")
        with naming(name):
            ranges[name] = from_text(values)
    return ranges


def study_arguments(path: Path | None, ranges: list[str] | None, **options: Any) -> dict[str, Any]:
    """What was typed, over what the folder remembers."""
    from phasescout.study.folder import holds_study
    from phasescout.study.terms import stored_arguments

    if path is None and not ranges:
        raise InputError("No parameter has a range. Give each one as --range NAME=LOW:HIGH.")
    stored = stored_arguments(path) if path is not None and (holds_study(path) or not ranges) else {}
    typed = {"ranges": parse_ranges(ranges) if ranges else None, "path": path, **options}
    return stored | {name: value for name, value in typed.items() if value is not None}


def open_study(path: Path, ranges: list[str] | None = None, **options: Any) -> "Study":
    from phasescout.api.study import Study

    return Study(**study_arguments(path, ranges, **options))
