"""The command that spends further runs on a study's boundaries."""

from pathlib import Path
from typing import Annotated

from typer import Option

from phasescout.cli import options
from phasescout.cli.edits import typed_phase
from phasescout.cli.simulations import check_outputs, write_atlas


def refine(
    study: options.Folder,
    model: options.ModelName = None,
    command: options.CommandLine = None,
    command_output: options.CommandOutput = None,
    template: options.Template = None,
    command_files: options.CommandFiles = None,
    budget: Annotated[int | None, Option(metavar="N", help="The number of runs in the end.")] = None,
    tolerance: Annotated[
        float | None, Option(metavar="PART", help="End once no error exceeds this part of a knob's range.")
    ] = None,
    between: Annotated[
        tuple[str, str] | None, Option(metavar="ONE OTHER", help="Only between these two phases.")
    ] = None,
    output: options.Page = Path("atlas.html"),
    runs: options.RunsFile = None,
    observes: options.OwnFeatures = None,
    workers: options.Workers = None,
    slurm: options.Slurm = None,
    timeout: options.Timeout = None,
    assume_unchanged: options.AssumeUnchanged = False,
    quiet: options.Quiet = False,
) -> None:
    """Spend further runs on the boundaries between a study's phases."""
    check_outputs(output, runs)
    function = options.load_model(model, command, command_output, template, command_files)
    opened = options.open_for_model(study, observes, assume_unchanged)
    found = opened.refine(
        function,
        budget,
        between=between and [typed_phase(phase) for phase in between],
        tolerance=tolerance,
        timeout=timeout,
        progress=not quiet,
        **options.where_to_run(workers, slurm),
    )
    write_atlas(found, output, runs)
