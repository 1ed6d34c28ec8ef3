"""The options that several commands share, and the study that they describe."""

from collections.abc import Callable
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
    Option(
        metavar="KIND",
        help="series (the default), phases, particles, field, snapshots, image, events, vector or label.",
    ),
]
OwnFeatures = Annotated[
    str | None, Option(metavar="FILE.py:FUNCTION", help="The study's features, if they are your own.")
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
ModelName = Annotated[
    str | None, Argument(metavar="[FILE.py:FUNCTION]", help="The model, unless it is a --command.")
]
CommandLine = Annotated[
    str | None,
    Option("--command", metavar="LINE", help='A program as the model: "./sim --gain {gain} --seed {seed}".'),
]
CommandOutput = Annotated[
    str | None, Option(metavar="FILE", help="The file that the program writes; by default what it prints.")
]
Template = Annotated[
    Path | None, Option(metavar="FILE", help="The program's input file, with {NAME} fields.")
]
CommandFiles = Annotated[
    list[Path] | None, Option("--command-file", metavar="FILE", help="Copy this into each run's folder.")
]
Inputs = Annotated[
    list[Path] | None,
    Option("--input", metavar="FILE", help="Refuse to go on once this file or folder changes."),
]
Workers = Annotated[
    int | None,
    Option(metavar="N", help="The number of worker processes, 1 by default; on Slurm of jobs, 16."),
]
Slurm = Annotated[
    str | None,
    Option(metavar="OPTIONS", help='Make each run a Slurm job, with options of sbatch: "mem=4G time=30".'),
]
Timeout = Annotated[float | None, Option(metavar="SECONDS", help="Fail a run that takes longer.")]
AssumeUnchanged = Annotated[
    bool, Option("--assume-unchanged", help="Continue the study although the model or its inputs changed.")
]
Quiet = Annotated[bool, Option("--quiet", "-q", help="Show no progress bar.")]


def load_model(
    reference: str | None,
    line: str | None,
    output: str | None,
    template: Path | None,
    files: list[Path] | None,
) -> Callable[..., Any]:
    from phasescout.running.command import Command
    from phasescout.running.loading import load_function

    if reference is None and line is not None:
        return Command(line, output=output, template=template, files=files or ())
    if reference is None or line is not None:
        raise InputError(
            'Give one model: either FILE.py:FUNCTION, or --command "PROGRAM ARGUMENTS" in quotes.'
        )
    if output or template or files:
        raise InputError("--command-output, --template and --command-file belong to a --command. Drop them.")
    return load_function(reference)


def where_to_run(workers: int | None, slurm: str | None) -> dict[str, Any]:
    """Never in the command's own process, which a crash of the model would end."""
    return {"workers": 1 if workers is None and slurm is None else workers, "slurm": slurm}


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


def open_for_model(path: Path, observes: str | None, assume_unchanged: bool) -> "Study":
    from phasescout.running.loading import load_observes

    return open_study(path, observes=observes and load_observes(observes), assume_unchanged=assume_unchanged)
