"""The commands that run a model, and those that show and steer what was found."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo

from phasescout.base.errors import InputError
from phasescout.cli import options

if TYPE_CHECKING:
    from phasescout.atlas.atlas import Atlas

RUNS_HEADER = re.compile(rb",status,reason,phase,repeat_of_*\s*$")


def explore(
    model: options.ModelName = None,
    command: options.CommandLine = None,
    command_output: options.CommandOutput = None,
    template: options.Template = None,
    command_files: options.CommandFiles = None,
    ranges: options.Ranges = None,
    budget: Annotated[int, Option(metavar="N", help="The number of runs in the end.")] = 1000,
    output: options.Page = Path("atlas.html"),
    runs: options.RunsFile = None,
    path: Annotated[Path | None, Option(metavar="STUDY", help="A folder that keeps the study.")] = None,
    observes: options.Observes = None,
    constraint: options.Formula = None,
    strategy: options.StrategyName = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    slurm: options.Slurm = None,
    timeout: options.Timeout = None,
    inputs: options.Inputs = None,
    batch: Annotated[
        int | None, Option(metavar="N", help="Run in batches of N, so that any workers give the same study.")
    ] = None,
    patience: Annotated[int, Option(metavar="N", help="Give up if the first N runs all fail.")] = 20,
    scores: options.ScoresFile = None,
    keep_mb: options.KeepMb = None,
    assume_unchanged: options.AssumeUnchanged = False,
    quiet: options.Quiet = False,
) -> None:
    """Run a model and write the atlas of its phases.

    --observes also takes FILE.py:FUNCTION, a function from an observation to its features.
    """
    from phasescout.api import explore as entry
    from phasescout.running.loading import load_observes

    check_outputs(output, runs)
    arguments = options.study_arguments(
        path,
        ranges,
        observes=observes and load_observes(observes),
        constraint=constraint,
        strategy=strategy,
        seed=seed,
        keep_mb=keep_mb,
    )
    function = options.load_model(model, command, command_output, template, command_files)
    with _losing_no_run(path):
        try:
            found = entry.explore(
                function,
                **arguments,
                budget=budget,
                **options.where_to_run(workers, slurm),
                inputs=inputs or (),
                timeout=timeout,
                batch=batch,
                patience=patience,
                scores=scores,
                progress=not quiet,
                assume_unchanged=assume_unchanged,
            )
        except KeyboardInterrupt:
            if path:
                echo(
                    f"Interrupted. The finished runs are in {path}, and the same command continues.", err=True
                )
            elif len(entry.last_study().library.good):
                echo(
                    "Interrupted. Writing the atlas so far; with --path, a study can be continued.", err=True
                )
                write_atlas(entry.last_study().atlas(), output, runs)
            raise
        write_atlas(found, output, runs)


def retry(
    study: options.Folder,
    model: options.ModelName = None,
    command: options.CommandLine = None,
    command_output: options.CommandOutput = None,
    template: options.Template = None,
    command_files: options.CommandFiles = None,
    ids: Annotated[
        list[int] | None, Option("--id", metavar="ID", help="Only this run. May be repeated.")
    ] = None,
    reason: Annotated[str, Option(metavar="TEXT", help="Only the runs whose reason holds this text.")] = "",
    output: options.Page = Path("atlas.html"),
    runs: options.RunsFile = None,
    observes: options.OwnFeatures = None,
    workers: options.Workers = None,
    slurm: options.Slurm = None,
    timeout: options.Timeout = None,
    assume_unchanged: options.AssumeUnchanged = False,
    quiet: options.Quiet = False,
) -> None:
    """Make a study's failed runs again, as with a longer --timeout."""
    check_outputs(output, runs)
    function = options.load_model(model, command, command_output, template, command_files)
    opened = options.open_for_model(study, observes, assume_unchanged)
    before, where = len(opened.library.reasons), options.where_to_run(workers, slurm)
    found = opened.retry(function, ids or None, reason=reason, timeout=timeout, progress=not quiet, **where)
    echo(f"Failed runs: {before} before, {len(opened.library.reasons)} now.")
    write_atlas(found, output, runs)


def atlas(
    study: options.Folder,
    output: options.Page = Path("atlas.html"),
    runs: options.RunsFile = None,
    observes: Annotated[
        str | None,
        Option(metavar="KIND", help="Read the kept observations as this kind, or with FILE.py:FUNCTION."),
    ] = None,
) -> None:
    """Write the atlas of a study's runs so far."""
    from phasescout.running.loading import load_observes

    check_outputs(output, runs)
    write_atlas(options.open_study(study).atlas(load_observes(observes) if observes else None), output, runs)


def steer(
    study: options.Folder,
    scores: Annotated[Path, Argument(help="The file saved from the atlas page.", show_default=False)],
) -> None:
    """Take the page's edits, and make the next runs favour the phases with high scores."""
    opened = options.open_study(study)
    earlier = len(opened.library.edits)
    opened.steer(scores)
    if taken := len(opened.library.edits) - earlier:
        echo(f"New renames, merges and splits: {taken}. `phasescout atlas` shows the phases as they are now.")
    echo(f"The search goes on from {len(opened.library.accepted)} of {len(opened.library.good)} good runs.")


def check_outputs(page: Path, runs: Path | None) -> None:
    """Before the work, and so that a slip cannot overwrite a model or a sheet."""
    for path, suffixes in ((page, (".html", ".htm")), (runs, (".csv",))):
        if path is not None:
            if path.suffix.lower() not in suffixes or path.is_dir():
                raise InputError(f"{path} is not a name for this file. Give one that ends in {suffixes[0]}.")
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=path.parent).close()
            except OSError as error:
                raise InputError(f"{path} cannot be written ({error.strerror}). Give another name.") from None
    if runs is not None and runs.is_file() and not _is_ours(runs):
        raise InputError(
            f"{runs} exists and is no table of runs, so it may hold measurements. Give --runs another name."
        )


def _is_ours(runs: Path) -> bool:
    """Whether the file is empty or ends its header as a table of runs does, with no column of the user's."""
    with runs.open("rb") as file:
        header = file.readline()
    return not header or RUNS_HEADER.search(header) is not None


def write_atlas(found: "Atlas", page: Path, runs: Path | None) -> None:
    from phasescout.atlas.output import write_outputs

    check_outputs(page, runs)  # the work may have taken days
    write_outputs(found, page, runs)
    echo(f"{found}\nWrote {page}" + (f" and {runs}" if runs else ""))


@contextmanager
def _losing_no_run(path: Path | None) -> Iterator[None]:
    """A study without a folder gets one if its atlas cannot be made or written."""
    from phasescout.api.explore import last_study

    try:
        yield
    except Exception:
        with suppress(InputError):  # there is no study yet
            if len(last_study().library.good):
                if path is None:
                    last_study().save(path := Path(tempfile.mkdtemp(prefix="phasescout-study-")))
                echo(f"The runs are safe. For their page: phasescout atlas {path}", err=True)
        raise
