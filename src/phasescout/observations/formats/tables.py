"""A measurement in a text table or a workbook, with what an instrument writes around it."""

import re
from dataclasses import replace
from itertools import pairwise, zip_longest
from pathlib import Path
from statistics import mode

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.observations.events import read_events
from phasescout.observations.formats.samples import OVERLOAD, timed_columns
from phasescout.observations.formats.settings import is_timing
from phasescout.observations.formats.stamps import elapsed
from phasescout.observations.observation import Observation
from phasescout.observations.time_columns import is_clock_name
from phasescout.observations.units import base_of, split_name, symbol
from phasescout.tables.layout import VALUES
from phasescout.tables.numerals import form, is_missing, is_numeral, split_unit
from phasescout.tables.reading import Table, read_table
from phasescout.tables.sources import as_utf8

OVERLOADED = re.compile(r"(?i)[-+]?(ol|ovld?|over|overload|overflow|over ?range|∞)")


def read(path: Path, kind: str) -> Observation:
    if kind == "label":
        return Observation(np.array(str(as_utf8(path.read_bytes(), str(path)), "utf-8-sig").strip()))
    table = read_table(path, is_export=kind not in ("image", "vector"))
    if kind == "events":
        return replace(_events(table), notes=tuple(table.notes))
    forms = [_form_of(table, column) for column in range(table.width)]
    signals = [column for column, each in enumerate(forms) if each in ("number", "quantity")]
    is_clock_alone = len(signals) == 1 and table.header and is_clock_name(table.header[signals[0]])
    if not signals or (is_clock_alone and "word" in forms):
        table.numbers(forms.index("word") if "word" in forms else table.width - 1)  # words the refusal
    notes = table.notes + [
        f"The {table.name(column)} holds no numbers, and was left out."
        for column, each in enumerate(forms)
        if each == "word" or (each == "missing" and _is_named_channel(table, column))
    ]
    columns, names = map(
        list, zip(*(_signal(table, column, forms[column]) for column in signals), strict=True)
    )
    if kind in ("image", "snapshots", "vector"):
        found = _untimed(np.column_stack(columns), names, kind, path)
    else:
        if stamps := [column for column, each in enumerate(forms) if each == "stamp"]:
            times, unit = elapsed(table, stamps)
            if times.any():
                columns, names = [times, *columns], [f"time ({unit})", *names]
            else:
                notes.append(f"The {table.name(stamps[0])} holds one date throughout, and was left out.")
        found = timed_columns(np.array(columns).T, names, _settings(table, forms), kind, path)
    return replace(
        found,
        names=found.names if table.header else None,
        notes=(*notes, *found.notes),
    )


def _form_of(table: Table, column: int) -> str:
    """As `form`, or "setting" for a scope's panel of names and values beside its first rows."""
    plain = table.plain(column)
    if plain is not None and not np.isnan(plain).any():
        return "number"
    if plain is not None and np.isnan(plain).all():
        return "missing"
    usual = table.layout.forms.get(column)
    if usual in VALUES:
        return usual
    filled = [cell for cell in table.cells(column) if cell.strip()]
    if filled and _is_beside_rows(table, column):
        return "setting"
    if any(is_numeral(cell) or cell.strip().lower() == "nan" for cell in set(filled)):
        return "number"
    if not filled or 2 * len(filled) <= len(table):
        return "word" if filled else "missing"
    # What is written like numbers that we cannot read, as 1+2j or <0.5, is to be refused and not left out.
    is_like_numbers = all(re.match(r"\W{0,3}\d(?!.*[A-Za-z]{3})", cell) for cell in filled)
    return first if (first := form(filled[0])) in VALUES else "number" if is_like_numbers else "word"


def _is_named_channel(table: Table, column: int) -> bool:
    return bool(table.header and table.header[column]) and not is_timing(table.header[column])


def _is_beside_rows(table: Table, column: int) -> bool:
    """A panel is a column of names, one of values and perhaps one of units, with no header and few rows."""
    for first in range(max(column - 2, 0), column + 1) if not table.header else ():
        names, cells = table.cells(first), table.cells(column)
        named = [name for name in names if name.strip()]
        is_sparse = 0 < len(named) < len(names) and all(form(name) == "word" for name in named)
        if is_sparse and all(name.strip() for name, cell in zip(names, cells, strict=True) if cell.strip()):
            return first + 1 < table.width and any(map(is_numeral, table.cells(first + 1)))
    return False


def _signal(table: Table, column: int, usual: str) -> tuple[Array, str]:
    """The numbers, and their name with its unit."""
    # pandas leaves its index unnamed.
    name = (table.header[column] or (f"column {column + 1}" if column else "index")) if table.header else ""
    unit = symbol("".join(table.layout.units[column : column + 1]))
    values = table.plain(column)
    if values is None or np.isnan(values).any():
        values, in_cells = _from_text(table, column, usual)
        unit = in_cells or unit
    if not unit and column == 0 and name.lower() in ("second", "seconds"):
        unit = "s"
    if unit.lower() == "sequence":
        return values, "sample"
    return values, f"{name} ({unit})" if unit not in ("", "-") and not split_name(name)[1] else name


def _from_text(table: Table, column: int, usual: str) -> tuple[Array, str]:
    """NaN stays where the instrument wrote it. An empty cell is more likely a slip, and is refused."""
    cells = table.cells(column)
    codes = {cell: OVERLOAD for cell in set(cells) if OVERLOADED.fullmatch(cell.strip())}
    codes |= {cell: np.nan for cell in set(cells) if cell.strip().lower().lstrip("+-") == "nan"}
    rows = [row for row, cell in enumerate(cells) if cell not in codes]
    values, unit = np.array([codes.get(cell, 0.0) for cell in cells]), ""
    texts, sizes = [cells[row] for row in rows], np.ones(1)
    if texts and usual == "quantity":
        texts, units = map(list, zip(*map(split_unit, texts), strict=True))
        sizes, unit = _in_one_unit(table, column, units, rows)
    values[rows] = table.numbers_in(texts, column, None, rows) * sizes
    return values, unit


def _in_one_unit(table: Table, column: int, units: list[str], rows: list[int]) -> tuple[Array, str]:
    """A meter that chooses its own range writes 950 mV and then 1.02 V."""
    bases = {unit: base_of(unit) for unit in set(units)}
    usual = mode(units)
    if len(bases) == 1:
        return np.ones(1), symbol(usual)
    for row, unit in zip(rows, units, strict=True):
        if bases[unit][1] != bases[usual][1] and not is_missing(cell := table.cells(column)[row]):
            raise table.error(
                row, f"in {table.name(column)}, {cell!r} is not a number of {usual}, as others are. Mend it."
            )
    return np.array([bases[unit][0] for unit in units]), bases[usual][1]


def _settings(table: Table, forms: list[str]) -> dict[str, str]:
    """From the lines above the header, from the heads of empty columns, and from a side panel."""
    layout, settings = table.layout, {}
    for _, cells in layout.above:
        if cells == layout.header and len(cells) > 1:
            break
        line = (" " if layout.separator == " " else "\t").join(cells).lstrip("# ")
        if pair := re.fullmatch(r"([^:=\t]+)[:=\t]\s*(.+)", line):
            settings[pair[1].strip()] = pair[2].replace("\t", " ")
    for name, under, each in zip_longest(table.header, layout.units, forms, fillvalue=""):
        if each == "missing":
            settings[name] = name.partition("=")[2] or under
    for (column, first), (_, second) in pairwise(enumerate(forms)):
        if first == second == "setting":
            settings = dict(zip(table.cells(column), table.cells(column + 1), strict=True)) | settings
    return settings


def _untimed(values: Array, names: list[str], kind: str, path: Path) -> Observation:
    if np.any(np.abs(values) == OVERLOAD):
        raise InputError(f"{path} holds an overload in place of a value. Measure again, with a wider range.")
    if kind != "vector":
        return Observation(values)
    if min(values.shape) > 1:
        raise InputError(f"{path} has several rows and columns. A vector is one row, or one column.")
    return Observation(values.ravel(), names=tuple(names) if len(values) == 1 else None)


def _events(table: Table) -> Observation:
    """A column of times with one of units, or a column of times for each unit, of any length."""
    if not table.header:
        return read_events(table.matrix().squeeze(1) if table.width == 1 else table.matrix())
    columns: dict[str, Array] = {}
    for column, name in enumerate(table.header):
        if form(table.cells(column)[0]) == "word":
            columns[name] = np.array(table.text(column))
        else:
            times = table.numbers(column, blank=np.nan)
            columns[name] = times[~np.isnan(times)]
    return read_events(columns)
