"""Writing CSV files, whole or not at all."""

from collections.abc import Iterable, Mapping
from numbers import Real
from pathlib import Path
from typing import Any

from pandas import DataFrame, isna

from phasescout.store.files import replacing


def write_table(path: str | Path, table: DataFrame, line_end: str = "\n", encoding: str = "utf-8") -> None:
    """Our own numbers and words, as behind a figure. Users' text goes through `write_spreadsheet`."""
    with replacing(path) as scratch:
        table.to_csv(scratch, index=False, float_format="%.10g", lineterminator=line_end, encoding=encoding)


def write_tables(paths: Mapping[str, str], tables: Mapping[str, DataFrame]) -> None:
    """Each table to the path of the same name."""
    for name, table in tables.items():
        write_table(paths[name], table)


def write_spreadsheet(path: str | Path, columns: Mapping[str, Iterable[Any]] | DataFrame) -> None:
    """A table that a person opens: numbers keep every digit, and no text can be run as a formula."""
    cells = {_cell(name): [_cell(value) for value in column] for name, column in columns.items()}
    # Without a byte-order mark, Excel garbles anything but ASCII.
    is_ascii = all("".join(column).isascii() for column in (cells, *cells.values()))
    write_table(path, DataFrame(cells), "\r\n", "utf-8" if is_ascii else "utf-8-sig")


def unguarded(cell: str) -> str:
    """The text that `write_spreadsheet` was given for this cell."""
    return cell[1:] if cell.startswith("'") and _needs_guard(cell[1:]) else cell.strip()


def _needs_guard(text: str) -> bool:
    """Whether the text would be a formula to a spreadsheet, or a comment or padding to `read_table`."""
    return text.startswith(("=", "+", "-", "@", "#", "'")) or text != text.strip()


def _cell(value: Any) -> str:
    if isna(value) is True:
        return ""
    text = str(value)
    return f"'{text}" if _needs_guard(text) and not isinstance(value, Real) else text
