"""Reading the CSV files that people type or save."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from pathlib import Path
from statistics import median_high

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.tables.layout import find_layout, header_key
from phasescout.tables.numerals import (
    decimal_marks,
    has_grouped_comma,
    is_missing,
    is_number,
    parse_number,
    plain_numbers,
)
from phasescout.tables.writing import unguarded

Column = str | int
"""A column's name, or its position from 0."""


@dataclass(frozen=True)
class Table:
    path: str
    separator: str
    header: list[str]
    """Empty if the file has none."""
    columns: list[Sequence[str]]
    lines: list[int]
    """Each row's line in the file, from 1."""

    def __len__(self) -> int:
        return len(self.lines)

    def __contains__(self, name: str) -> bool:
        return header_key(name) in map(header_key, self.header)

    def text(self, column: Column) -> list[str]:
        return [unguarded(cell) for cell in self.columns[self._position(column)]]

    def number(self, row: int, column: Column, blank: float | None = None) -> float:
        """An empty cell, NA or NaN gives `blank`, and is refused if that is None."""
        position = self._position(column)
        cell = self.columns[position][row]
        if is_missing(cell):
            if blank is None:
                raise self.error(row, f"{self._name(position)} has no value. Fill in a number.")
            return blank
        try:
            return parse_number(cell, self._marks[position])
        except ValueError as error:
            raise self.error(row, f"in {self._name(position)}, {error}") from None

    def numbers(self, column: Column, blank: float | None = None) -> Array:
        position = self._position(column)
        values = plain_numbers(self.columns[position], self._marks[position])
        for row in np.flatnonzero(np.isnan(values)).tolist():
            values[row] = self.number(row, position, blank)
        return values

    def integers(self, column: Column) -> Array:
        values = self.numbers(column)
        for row in np.flatnonzero((values != np.round(values)) | (np.abs(values) > 2**53)).tolist():
            name = self._name(self._position(column))
            raise self.error(row, f"{name} is {self.text(column)[row]!r}. Write a whole number.")
        return values.astype(np.int64)

    def matrix(self, blank: float | None = None) -> Array:
        """(rows, columns): every cell as a number."""
        return np.column_stack([self.numbers(position, blank) for position in range(len(self.columns))])

    def without_remarks(self) -> "Table":
        """The table without those named columns that hold words, or nothing, and not one number."""
        kept = [i for i, cells in enumerate(self.columns) if any(map(_is_measured, cells))]
        if not self.header or not kept:
            return self
        return replace(self, header=[self.header[i] for i in kept], columns=[self.columns[i] for i in kept])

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

    def _name(self, position: int) -> str:
        named = self.header and self.header[position]
        return f"column {self.header[position]!r}" if named else f"column {position + 1}"

    @cached_property
    def _marks(self) -> list[str | None]:
        """Each column's decimal mark: as its own cells show it, else as the others do; None if unknown."""
        shown = [decimal_marks(cells) for cells in self.columns]
        anywhere = set().union(*shown)
        # Semicolons come from places where 1.234 is a thousand and more.
        commas = self.separator == ";" or any(has_grouped_comma(cells) for cells in self.columns)
        fallback = anywhere or (set() if commas else {"."})
        return [min(marks) if len(marks := own or fallback) == 1 else None for own in shown]


def read_table(path: str | Path, columns: Sequence[str] = ()) -> Table:
    """Read a table whose header names at least `columns`; with none given, the header is optional."""
    layout = find_layout(_read_text(Path(path)), columns, str(path))
    header = [unguarded(cell) for cell in layout.header.cells] if layout.header else []
    if not layout.body:
        raise InputError(f"{path} has a header but no rows. Add them, or name another file.")
    widths = [len(record.cells) for record in layout.body]
    width = len(header) or max(widths[0], median_high(widths))
    for line, cells in layout.body:
        if len(cells) > width:
            raise InputError(
                f"{path}, line {line}: {len(cells)} cells in a table of {width} columns, ending in "
                f"{layout.separator.join(cells[width - 1 :])[:40]!r}. "
                "Write decimals with a point (0.5), and give every column a name in the header."
            )
    padded = zip_longest([""] * width, *(record.cells for record in layout.body), fillvalue="")
    lines = [record.line for record in layout.body]
    return Table(str(path), layout.separator, header, [cells[1:] for cells in padded], lines)


def _read_text(path: Path) -> str:
    try:
        return path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8".') from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the file's name.") from None


def _is_measured(cell: str) -> bool:
    return is_number(cell) or cell.strip().lower() == "nan"
