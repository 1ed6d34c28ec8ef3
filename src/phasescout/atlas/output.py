"""The files that the command line and the workflow make of an atlas."""

from pathlib import Path
from typing import TYPE_CHECKING

from phasescout.tables.writing import write_spreadsheet

if TYPE_CHECKING:
    from phasescout.atlas.atlas import Atlas


def write_outputs(atlas: "Atlas", page: str | Path, runs: str | Path | None) -> None:
    if runs:
        write_spreadsheet(runs, atlas.runs)
    atlas.save_html(page)
