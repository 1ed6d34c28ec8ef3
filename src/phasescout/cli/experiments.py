"""The commands for an experiment that is run by hand."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo

from phasescout.base.errors import InputError
from phasescout.cli import options

if TYPE_CHECKING:
    from phasescout.lab.reports import Report
    from phasescout.study.study import Study

MOST_LISTED = 12


def ask(
    study: options.Folder,
    count: Annotated[int, Option("--count", "-n", metavar="N", help="The number of new runs.")] = 8,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="The sheet; STUDY-FIRST-LAST.csv by default."),
    ] = None,
    pending: Annotated[
        bool, Option("--pending", help="List the runs not yet told, and no new ones.")
    ] = False,
    ranges: options.Ranges = None,
    observes: options.Observes = None,
    constraint: options.Formula = None,
    strategy: options.StrategyName = None,
    seed: options.Seed = None,
    keep_mb: options.KeepMb = None,
    scores: options.ScoresFile = None,
) -> None:
    """Write a sheet of settings to measure. Starts the study."""
    from phasescout.lab.sheets import check_names, write_sheet

    _check_free(output)
    opened = options.open_study(
        study, ranges, observes=observes, constraint=constraint, strategy=strategy, seed=seed, keep_mb=keep_mb
    )
    check_names(opened)
    if scores:
        opened.steer(scores)
    with opened.together():
        earlier = opened.pending()
        if pending and not earlier:
            echo("No run is pending.")
            return
        ids = (
            [run.id for run in earlier] if pending else [len(opened.library), len(opened.library) + count - 1]
        )
        output = output or Path(f"{study.resolve().name}-{'pending-' * pending}{ids[0]}-{ids[-1]}.csv")
        _check_free(output)
        runs = earlier if pending else opened.ask(count)
    # Only now that the runs are on record: a sheet must never hold ids that the study does not know.
    write_sheet(output, opened, runs)
    echo(f"Wrote {output}: {_runs([run.id for run in runs])}.")
    column = "label" if opened.kind == "label" else "file"
    echo(f"Fill in its column {column} or failed, then: phasescout tell {study} {output}")
    if earlier and not pending:
        echo(f"Still pending from before: {_runs([run.id for run in earlier])}.")


def tell(
    study: options.Folder,
    files: Annotated[
        list[Path] | None, Argument(metavar="[FILE]...", help="Filled-in sheets; with --id, one measurement.")
    ] = None,
    run: Annotated[
        int | None, Option("--id", metavar="ID", help="Tell this one run, without a sheet.")
    ] = None,
    failed: Annotated[str | None, Option(metavar="REASON", help="With --id: mark the run as failed.")] = None,
    replace: Annotated[bool, Option("--replace", help="Correct results that were told before.")] = False,
) -> None:
    """Record measurements, in any order and at any time."""
    from phasescout.lab.reports import Report
    from phasescout.lab.sheets import read_sheet
    from phasescout.observations.files import TABLES

    files = files or []
    is_single = run is not None and len(files) + (failed is not None) == 1
    are_sheets = run is None and failed is None and files
    if not (is_single or are_sheets):
        raise InputError(
            "After the study's folder, give filled-in CSV sheets; "
            "or --id ID with either one file or --failed REASON."
        )
    if are_sheets and (others := [file for file in files if file.suffix.lower() not in TABLES]):
        raise InputError(f"{others[0]} is not a sheet, in CSV or a workbook. A measurement needs --id.")
    opened = options.open_study(study)
    if is_single:
        reports = [Report("", run, source=files[0] if files else None, reason=failed or "")]
    else:
        reports = [report for file in files for report in read_sheet(file, opened)]
    _record(opened, reports, replace)


def import_(
    study: options.Folder,
    sheet: Annotated[
        Path, Argument(help="A row for each run: its settings and its file.", show_default=False)
    ],
    ranges: options.Ranges = None,
    observes: options.Observes = None,
    constraint: options.Formula = None,
    strategy: options.StrategyName = None,
    seed: options.Seed = None,
    keep_mb: options.KeepMb = None,
) -> None:
    """Add measurements that the study did not ask for."""
    from phasescout.lab.sheets import read_sheet

    opened = options.open_study(
        study, ranges, observes=observes, constraint=constraint, strategy=strategy, seed=seed, keep_mb=keep_mb
    )
    _record(opened, read_sheet(sheet, opened, imported=True), replace=False)


def status(
    study: options.Folder,
    quick: Annotated[bool, Option("--quick", help="Do not count the phases.")] = False,
) -> None:
    """Show a study's ranges and runs, the time left, and whether new phases still turn up."""
    from phasescout.base.failures import by_cause
    from phasescout.running.progress import Discovery, standing_in
    from phasescout.running.reruns import phases_so_far
    from phasescout.study.definition import readable
    from phasescout.study.folder import stored_header

    opened, standing = options.open_study(study), standing_in(study.expanduser())
    library, pending = opened.library, opened.library.pending.tolist()
    header = stored_header(study)
    for name, value in readable(header["definition"]).items():
        echo(f"{name}: {value}")
    echo(library.tally)
    if min((scores := opened.scores).values(), default=1) < 1:
        counts = sorted(Counter(scores.values()).items())
        echo(f"scores in force: {', '.join(f'{score:g} for {runs} runs' for score, runs in counts)}")
    for cause, runs in by_cause(library.reasons)[:MOST_LISTED]:
        echo(f"failed, {_runs(runs)}: {cause}")
    if standing:
        for state, runs in (
            ("under way", pending[: standing.workers]),
            ("next", pending[standing.workers :]),
        ):
            if runs:
                echo(f"{state}: {_runs(runs)}")
        echo(standing.time_left(len(library) - len(pending)))
    elif pending and "model" in header["code"]:
        echo(f"pending: {_runs(pending)}. Nothing is running: explore again to make them.")
    elif pending:
        echo(f"pending: {_runs(pending)}. For their sheet: phasescout ask {study} --pending")
    if len(library.good) and not quick:
        phases = phases_so_far(view := opened.view()).count
        echo(f"phases {phases}, {Discovery(view).verdict(phases)}")


def _record(study: "Study", reports: Sequence["Report"], replace: bool) -> None:
    from phasescout.lab.reports import tell_all

    if not reports:
        raise InputError(
            "No row is filled in. Put each measurement's file name in a column named file, "
            "or a reason in a column named failed, and save the sheet."
        )
    tally = tell_all(study, reports, replace)
    if tally.measured:
        columns = f" (columns {', '.join(study.channels[:MOST_LISTED])})" if study.channels else ""
        echo(f"Recorded {_runs(tally.measured)}{columns}.")
    for run, reason in tally.failed.items():
        echo(f"Recorded run {run} as failed: {reason}")
    for note, runs in tally.notes.items():
        echo(f"Note on {_runs(runs)}: {note}")
    if tally.known:
        echo(f"Known already, and unchanged: {_runs(tally.known)}.")
    if len(study.library.pending):
        echo(f"Still pending: {_runs(study.library.pending.tolist())}.")


def _check_free(sheet: Path | None) -> None:
    if sheet is not None and sheet.exists():
        raise InputError(f"{sheet} exists, and may hold measurements. Give another name with --output.")
    if sheet is not None and sheet.suffix.lower() != ".csv":
        raise InputError(f"{sheet} is not a name for a sheet. Give one that ends in .csv.")


def _runs(ids: Sequence[int]) -> str:
    """As in "runs 0-7, 12"."""
    streaks = groupby(enumerate(sorted(set(ids))), lambda pair: pair[1] - pair[0])
    spans = [[run for _, run in streak] for _, streak in streaks]
    words = [f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans]
    listed = ", ".join(words[:MOST_LISTED]) + (", ..." if len(words) > MOST_LISTED else "")
    return f"run {listed}" if len(set(ids)) == 1 else f"runs {listed}"
