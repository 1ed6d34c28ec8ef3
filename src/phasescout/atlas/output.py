"""The files that the command line and the workflow make of an atlas."""

from pathlib import Path
from typing import TYPE_CHECKING

from phasescout.tables.reading import write_table

if TYPE_CHECKING:
    from phasescout.atlas.atlas import Atlas


def write_outputs(atlas: "Atlas", page: str | Path, runs: str | Path | None) -> None:
    if runs:
        table = atlas.runs.astype(object).where(atlas.runs.notna(), None)
        write_table(runs, {str(name): column for name, column in table.items()})
    atlas.save_html(page)
