"""The commands that run a model, and those that show and steer what was found."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo

from phasescout.base.errors import InputError
from phasescout.cli import options

if TYPE_CHECKING:
    from phasescout.atlas.atlas import Atlas


def explore(
    model: Annotated[str, Argument(metavar="FILE.py:FUNCTION", help="The model.", show_default=False)],
    ranges: options.Ranges = None,
    budget: Annotated[int, Option(metavar="N", help="The number of runs in the end.")] = 1000,
    output: options.Page = Path("atlas.html"),
    runs: options.RunsFile = None,
    path: Annotated[Path | None, Option(metavar="STUDY", help="A folder that keeps the study.")] = None,
    observes: options.Observes = None,
    constraint: options.Formula = None,
    strategy: options.StrategyName = None,
    seed: options.Seed = None,
    workers: Annotated[int, Option(metavar="N", help="The number of worker processes.")] = 1,
    timeout: Annotated[float | None, Option(metavar="SECONDS", help="Fail a run that takes longer.")] = None,
    batch: Annotated[int | None, Option(metavar="N", help="How many runs to propose at once.")] = None,
    patience: Annotated[int, Option(metavar="N", help="Give up if the first N runs all fail.")] = 20,
    scores: options.ScoresFile = None,
    assume_unchanged: Annotated[
        bool, Option("--assume-unchanged", help="Continue the study although the model was edited.")
    ] = False,
    quiet: Annotated[bool, Option("--quiet", "-q", help="Show no progress bar.")] = False,
) -> None:
    """Run a model and write the atlas of its phases.

    --observes also takes FILE.py:FUNCTION, a function from an observation to its features.
    """
    from phasescout.api import explore as entry
    from phasescout.running.loading import load_function, load_observes

    _check_outputs(output, runs)
    arguments = options.study_arguments(
        path,
        ranges,
        observes=observes and load_observes(observes),
        constraint=constraint,
        strategy=strategy,
        seed=seed,
    )
    function = load_function(model)
    try:
        found = entry.explore(
            function,
            **arguments,
            budget=budget,
            workers=workers,
            timeout=timeout,
            batch=batch,
            patience=patience,
            scores=scores,
            progress=not quiet,
            assume_unchanged=assume_unchanged,
        )
    except KeyboardInterrupt:
        if path:
            echo(f"Interrupted. The finished runs are in {path}, and the same command continues.", err=True)
        elif len(entry.last_study().library.good):
            echo("Interrupted. Writing the atlas so far; with --path, a study can be continued.", err=True)
            _write(entry.last_study().atlas(), output, runs)
        raise
    _write(found, output, runs)


def atlas(
    study: options.Folder, output: options.Page = Path("atlas.html"), runs: options.RunsFile = None
) -> None:
    """Write the atlas of a study's runs so far."""
    _check_outputs(output, runs)
    _write(options.open_study(study).atlas(), output, runs)


def steer(
    study: options.Folder,
    scores: Annotated[Path, Argument(help="The file saved from the atlas page.", show_default=False)],
) -> None:
    """Make the next runs favour the phases with high scores."""
    opened = options.open_study(study)
    opened.steer(scores)
    echo(f"The search goes on from {len(opened.library.accepted)} of {len(opened.library.good)} good runs.")


def _check_outputs(page: Path, runs: Path | None) -> None:
    """Before the work, and so that a slip cannot overwrite a model."""
    for path, suffixes in ((page, (".html", ".htm")), (runs, (".csv",))):
        if path is not None:
            if path.suffix.lower() not in suffixes or path.is_dir():
                raise InputError(f"{path} is not a name for this file. Give one that ends in {suffixes[0]}.")
            path.parent.mkdir(parents=True, exist_ok=True)


def _write(found: "Atlas", page: Path, runs: Path | None) -> None:
    from phasescout.atlas.output import write_outputs

    write_outputs(found, page, runs)
    echo(f"{found}\nWrote {page}" + (f" and {runs}" if runs else ""))
