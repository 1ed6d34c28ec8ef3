"""The `phasescout` command. Each command imports what it needs when it is called, so that help is quick."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from phasescout.base.errors import InputError
from phasescout.cli import edits, experiments, plots, refining, simulations

app = typer.Typer(
    help="Find the phases of a model or an experiment with many knobs.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(simulations.explore)
app.command()(refining.refine)
app.command()(simulations.retry)
app.command()(experiments.ask)
app.command()(experiments.tell)
app.command("import")(experiments.import_)
app.command()(experiments.status)
app.command()(simulations.steer)
app.command()(simulations.atlas)
app.command()(plots.plot)
app.command()(edits.rename)
app.command()(edits.merge)
app.command()(edits.split)
app.command()(edits.undo)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def workflow(context: typer.Context) -> None:
    """Run the workflow here. Takes Snakemake's arguments."""
    _run_workflow(context.args)


@app.command()
def config(folder: Annotated[Path, typer.Argument(help="The working folder.")] = Path()) -> None:
    """Copy the workflow's config files here, to edit them."""
    from phasescout.workflow.launch import copy_config

    typer.echo(f"Wrote {copy_config(folder)}")


def _show_version(wanted: bool) -> None:
    if wanted:
        import phasescout

        typer.echo(f"phasescout {phasescout.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None: ...


def _run_workflow(args: list[str]) -> None:
    from phasescout.workflow.launch import run_workflow

    sys.exit(run_workflow(args))


def main(args: list[str] | None = None) -> None:
    args = sys.argv[1:] if args is None else args
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe's encoding may lack a parameter's letters
    try:
        if args[:1] == ["workflow"]:  # past the parser, which would take --help and drop --
            _run_workflow(args[1:])
        app(args, prog_name="phasescout")
    except (InputError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(1)
