"""Reading the tables that people type and instruments save. pandas parses the rows; here they get meaning."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from statistics import median_high

import numpy as np
import pandas as pd

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.tables.endings import end_of_rows
from phasescout.tables.layout import LINE, find_layout, header_key, is_comment
from phasescout.tables.numerals import decimal_mark, is_missing, parse_number, plain_numbers, usual_mark
from phasescout.tables.rows import Rows
from phasescout.tables.sources import WORKBOOKS, Content, as_utf8, saved_bytes, worksheets
from phasescout.tables.writing import unguarded

Column = str | int
"""A column's name, or its position from 0."""


def read_table(path: str | Path, columns: Sequence[str] = (), is_export: bool = False) -> "Table":
    """Read a table whose header names at least `columns`; with none given, the header is optional.

    An instrument's export may end in a footer or a cut row. These are left out, and named in `notes`.
    """
    is_workbook = Path(path).suffix.lower() in WORKBOOKS
    try:
        saved = saved_bytes(path)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the file's name.") from None
    content, notes = _worksheet(saved, columns, str(path)) if is_workbook else (as_utf8(saved, str(path)), [])
    layout = find_layout(content, columns, str(path), "," if is_workbook else "")
    if not layout.rows:
        raise InputError(f"{path} has a header but no rows. Add them, or name another file.")
    start = next(islice(LINE.finditer(content), layout.rows[0].line - 1, None)).start()
    end, endings = end_of_rows(content, start, layout) if is_export else (len(content), [])
    return Table(Rows(str(path), layout, content, start, end, content is saved), notes + endings)


def _worksheet(saved: Content, columns: Sequence[str], path: str) -> tuple[Content, list[str]]:
    """The one with the wanted columns; if none are wanted, the largest."""
    sheets, fitting = worksheets(saved, path), []
    for name, content in sheets.items():
        with suppress(InputError):
            if columns and find_layout(content, columns, path, ",").rows:
                fitting.append(name)
    if len(fitting) > 1:
        raise InputError(f"{path} has such a table on the worksheets {', '.join(fitting)}. Keep one.")
    chosen = max(fitting or sheets, key=lambda name: len(sheets[name]), default="")
    notes = [f"The worksheet {name!r} was left out, for {chosen!r}." for name in sheets if name != chosen]
    return sheets.get(chosen, b""), notes


class Table:
    """Rows count from 0. `header` is empty if the file has none."""

    def __init__(self, source: Rows, notes: list[str]) -> None:
        layout = source.layout
        self.path, self.layout, self.notes, self._source = source.path, layout, notes, source
        self.header = [unguarded(name) for name in layout.header]
        widths = [len(row.cells) for row in layout.rows]
        self.width = len(self.header) or max(widths[0], median_high(widths))
        self._mark = usual_mark([cell for row in layout.rows for cell in row.cells], layout.separator)
        self._texts: dict[int, list[str]] = {}
        self._marks: dict[int, str | None] = {}
        self._frame = self._padded(source.parse(self._mark))
        is_row = self._frame.notna().any(axis=1).to_numpy()
        if self._frame[0].dtype.kind == "O" and source.holds(b"#"):
            is_row = is_row & [not is_comment(str(cell)) for cell in self._frame[0]]
        self._rows = np.flatnonzero(is_row)
        words = (cells for _, cells in self._frame.items() if cells.dtype.kind == "O")
        if source.holds(b'"') and any(cells.astype("str").str.contains("[\r\n]").any() for cells in words):
            source.refuse_stray_quotes()
        for position in range(self.width, self._frame.shape[1]):
            for row in np.flatnonzero(self._frame[position].notna().to_numpy()[self._rows]).tolist():
                self._refuse_surplus(row, position)

    def __len__(self) -> int:
        return len(self._rows)

    def __contains__(self, name: str) -> bool:
        return header_key(name) in map(header_key, self.header)

    @cached_property
    def lines(self) -> list[int]:
        """Each row's line in the file, from 1."""
        heights = np.ones(len(self._frame), int)
        for _, cells in self._text_frame.items() if self._source.holds(b'"') else ():
            heights += cells.fillna("").str.count("\r\n?|\n").to_numpy(int)
        return (self.layout.rows[0].line + heights.cumsum() - heights)[self._rows].tolist()

    def cells(self, column: Column) -> list[str]:
        """As they stand in the file."""
        position = self._position(column)
        if position not in self._texts:
            frame = self._frame if self._frame[position].dtype == "str" else self._text_frame
            self._texts[position] = frame[position].to_numpy(object, na_value="")[self._rows].tolist()
        return self._texts[position]

    def text(self, column: Column) -> list[str]:
        return [unguarded(cell) for cell in self.cells(column)]

    def plain(self, column: Column) -> Array | None:
        """The numbers, with NaN for empty cells, if the column holds nothing else."""
        cells = self._frame[self._position(column)]
        if cells.dtype.kind not in "iuf":
            return None
        return cells.to_numpy(float) if len(cells) == len(self) else cells.to_numpy(float)[self._rows]

    def dates(self, column: Column) -> Array | None:
        """If the column holds nothing but dates with times, as ISO 8601 writes them."""
        cells = self._frame[self._position(column)].to_numpy()[self._rows]
        return cells if cells.dtype.kind == "M" and not np.isnat(cells).any() else None

    def number(self, row: int, column: Column, blank: float | None = None) -> float:
        """An empty cell, NA or NaN gives `blank`, and is refused if that is None."""
        return float(self.numbers_in([self.cells(column)[row]], column, blank, [row])[0])

    def numbers(self, column: Column, blank: float | None = None) -> Array:
        values = self.plain(column)
        if values is None or np.isnan(values).any():
            return self.numbers_in(self.cells(column), column, blank, range(len(self)))
        return values

    def numbers_in(self, cells: list[str], column: Column, blank: float | None, rows: Sequence[int]) -> Array:
        """For cells that come from these rows of the column."""
        position = self._position(column)
        if position not in self._marks:
            self._marks[position] = decimal_mark(self.cells(position), self._mark)
        values = plain_numbers(cells, self._marks[position])
        for at in np.flatnonzero(np.isnan(values)).tolist():
            if is_missing(cells[at]) and blank is None:
                raise self.error(rows[at], f"{self.name(column)} has no value. Fill in a number.")
            try:
                values[at] = (
                    blank if is_missing(cells[at]) else parse_number(cells[at], self._marks[position])
                )
            except ValueError as error:
                raise self.error(rows[at], f"in {self.name(column)}, {error}") from None
        return values

    def integers(self, column: Column) -> Array:
        values = self.numbers(column)
        for row in np.flatnonzero((values != np.round(values)) | (np.abs(values) > 2**53)).tolist():
            raise self.error(row, f"{self.name(column)} is {self.text(column)[row]!r}. Write a whole number.")
        return values.astype(np.int64)

    def matrix(self, blank: float | None = None) -> Array:
        """(rows, columns): every cell as a number."""
        return np.column_stack([self.numbers(position, blank) for position in range(self.width)])

    def name(self, column: Column) -> str:
        position = self._position(column)
        named = self.header and self.header[position]
        return f"column {self.header[position]!r}" if named else f"column {position + 1}"

    def error(self, row: int, message: str) -> InputError:
        return InputError(f"{self.path}, line {self.lines[row]}: {message}")

    def _position(self, column: Column) -> int:
        if not isinstance(column, str):
            return column
        exact = [i for i, name in enumerate(self.header) if name == column]
        matches = exact or [i for i, name in enumerate(self.header) if header_key(name) == header_key(column)]
        if len(matches) != 1:
            raise InputError(
                f"{self.path} has {len(matches)} columns named {column!r}. It needs exactly one."
            )
        return matches[0]

    @cached_property
    def _text_frame(self) -> pd.DataFrame:
        return self._padded(self._source.parse(None)).astype("str")

    def _padded(self, frame: pd.DataFrame) -> pd.DataFrame:
        return frame.reindex(columns=range(max(self.width, frame.shape[1])))

    def _refuse_surplus(self, row: int, position: int) -> None:
        cells = [self.cells(each)[row] for each in range(self.width - 1, position + 1)]
        if cells[-1].strip():
            raise self.error(
                row,
                f"{position + 1} cells in a table of {self.width} columns, ending in "
                f"{self.layout.separator.join(cells)[:40]!r}. "
                "Write decimals with a point (0.5), and give every column a name in the header.",
            )
