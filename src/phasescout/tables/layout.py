"""Where the table is in a CSV file: its separator, its header, and the rows under it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from statistics import median_high
from typing import NamedTuple

from phasescout.base.errors import InputError
from phasescout.tables.numerals import is_missing, is_number

SEPARATORS = ("\t", ";", "|", ",", " ")
SAMPLE_ROWS = 300
"""The separator and the header are looked for in this many rows."""
SAMPLE_COLUMNS = 12
UNIT = re.compile(r"|[(\[].*[)\]]|[pnuµμmck]?(s|m|g|V|A|W|Hz|Pa)|min|h|K|°C?|deg|rad|%|-|a\.u\.")


class Record(NamedTuple):
    line: int
    cells: list[str]
    """Without the empty cells at the end."""


@dataclass(frozen=True)
class Layout:
    separator: str
    header: Record | None
    body: list[Record]


def header_key(name: str) -> str:
    """Headers match whatever their letter case, spaces, hyphens and underscores."""
    return re.sub(r"[\s_-]+", "", name.lstrip("'# ")).casefold()


def find_layout(text: str, columns: Sequence[str], path: str) -> Layout:
    separators: Sequence[str] = SEPARATORS
    if declared := re.match(r'"?sep=([^\r\n"])"?[,;\t ]*(?=[\r\n])', text, re.IGNORECASE):
        text, separators = text[declared.end() :], [declared[1]]
    samples = {separator: _sample(text, separator) for separator in separators}
    if not any(samples.values()):
        raise InputError(f"{path} is empty. Save the table into it as CSV.")
    if columns:
        separator, header = _named_header(samples, columns, path)
        body = _uncommented(_parse(text, separator, path), below=header.line)
        return Layout(separator, _without_hash(header), body[1:] if body and _is_units(body[0]) else body)
    separator = separators[0] if declared else _likeliest_separator(samples)
    layout = _split_off_header(_parse(text, separator, path), separator, path)
    if not declared and _is_one_column(layout, samples["\t"], path):
        return _split_off_header(_parse(text, "\t", path), "\t", path)
    return layout


def _records(text: str, separator: str, strict: bool) -> Iterator[Record]:
    lines = io.StringIO(text.replace("\t", " ") if separator == " " else text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                yield Record(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise csv.Error(f"line {line}: {error}") from None


def _sample(text: str, separator: str) -> list[Record]:
    return list(islice(_records(text, separator, strict=False), SAMPLE_ROWS))


def _parse(text: str, separator: str, path: str) -> list[Record]:
    try:
        return list(_records(text, separator, strict=True))
    except csv.Error as error:
        raise InputError(f'{path}, {error}. Put quotes (") round a whole cell, or remove them.') from None


def _is_comment(record: Record) -> bool:
    return record.cells[0].startswith("#") and not is_missing(record.cells[0])


def _uncommented(records: list[Record], below: int = 0) -> list[Record]:
    return [record for record in records if record.line > below and not _is_comment(record)]


def _named_header(samples: dict[str, list[Record]], columns: Sequence[str], path: str) -> tuple[str, Record]:
    """The row that names the most of the wanted columns, and the separator with which it does."""

    def absent(candidate: tuple[str, Record]) -> list[str]:
        keys = {header_key(cell) for cell in candidate[1].cells}
        return [name for name in columns if header_key(name) not in keys]

    candidates = [(separator, record) for separator, records in samples.items() for record in records]
    best = min(candidates, key=lambda candidate: len(absent(candidate)))
    if lacking := absent(best):
        where = f"{path}, line {best[1].line}" if len(lacking) < len(columns) else path
        raise InputError(
            f"{where}: there is no column named {', '.join(map(repr, lacking))}. "
            f"Above its rows, the table needs a header with: {', '.join(columns)}."
        )
    return best


def _likeliest_separator(samples: dict[str, list[Record]]) -> str:
    """Of those that split the last rows of the sample, the one that leaves the largest share of numbers."""
    shares = {}
    for separator, records in samples.items():
        rows = [record.cells for record in _uncommented(records)[-20:]]
        if rows and (len(rows[-1]) > 1 or 2 * sum(len(row) > 1 for row in rows) >= len(rows)):
            cells = [cell for row in rows for cell in row[:SAMPLE_COLUMNS] if not is_missing(cell)]
            shares[separator] = sum(map(is_number, cells)) / max(len(cells), 1)
    if shares.get(" ", 1) <= 0.5:
        del shares[" "]
    return max(shares, key=shares.__getitem__, default=",")


def _split_off_header(records: list[Record], separator: str, path: str) -> Layout:
    """The data start at the first row with numbers where the last rows have them; the header is above it."""
    data = _uncommented(records)
    if not data:
        raise InputError(f"{path} holds only comments (lines that start with #). Add the rows.")
    sample = data[:SAMPLE_ROWS]
    last = [record.cells for record in sample[len(sample) // 2 :]]
    width = median_high(map(len, last))
    numeric = {i for row in last for i, cell in enumerate(row[:SAMPLE_COLUMNS]) if is_number(cell)}
    start = next((row for row, record in enumerate(data) if _is_data(record.cells, numeric)), None)
    if start is None:
        header = next(record for record in data if len(record.cells) == width)
        return Layout(separator, header, _uncommented(data, below=header.line))
    while start and _is_mistyped_data(data[:start], numeric):
        start -= 1
    if start > 1 and _is_units(data[start - 1]) and _is_names(data[start - 2], width):
        return Layout(separator, data[start - 2], data[start:])
    above = [_without_hash(record) for record in records[:SAMPLE_ROWS] if record.line < data[start].line]
    fitting = [record for record in above if len(record.cells) >= width]
    if not fitting:
        _refuse_short_header(data[:start], data[start], path)
        _refuse_numbered_header(data[start : start + 2], path)
    return Layout(separator, fitting[-1] if fitting else None, data[start:])


def _without_hash(record: Record) -> Record:
    """numpy writes a header as a comment."""
    if not record.cells[0].startswith("#"):
        return record
    first = record.cells[0].lstrip("# ")
    return Record(record.line, [first, *record.cells[1:]] if first else record.cells[1:])


def _is_data(cells: list[str], numeric: set[int]) -> bool:
    present = [cells[i] for i in numeric if i < len(cells) and cells[i].strip()]
    return bool(present) and all(is_number(cell) or is_missing(cell) for cell in present)


def _is_mistyped_data(records: list[Record], numeric: set[int]) -> bool:
    """Whether the last record, part text and part numbers, is to be reported and not taken for a header."""
    cells = records[-1].cells
    under_header = len(records) > 1 and len(records[-2].cells) >= len(cells)
    if not any(is_number(cell) for i, cell in enumerate(cells) if i in numeric):
        return under_header and len(cells) == 1 and cells[0][0].isdigit()
    # A spectrum's header is a name and then numbers: time, 400, 410.
    return under_header or any(character.isdigit() for character in cells[0])


def _is_names(record: Record, width: int) -> bool:
    return len(record.cells) >= width and not any(map(is_number, record.cells))


def _is_units(record: Record) -> bool:
    return all(UNIT.fullmatch(cell.strip()) for cell in record.cells)


def _refuse_short_header(above: list[Record], first: Record, path: str) -> None:
    """Decimal commas between comma separators make more cells than there are names."""
    if above and above[-1].line == first.line - 1 and 1 < len(above[-1].cells) < len(first.cells):
        raise InputError(
            f"{path}, line {above[-1].line}: {len(above[-1].cells)} names stand above rows of "
            f"{len(first.cells)} cells. Name every column, and write decimals with a point (0.5). "
            "If the line is a title, put an empty line under it."
        )


def _refuse_numbered_header(body: list[Record], path: str) -> None:
    """pandas heads unnamed columns 0, 1, 2, …, which could also be data."""
    first = body[0].cells
    numbers = [str(i) for i in range(len(first))]
    counts_up = len(first) > 1 and first in (numbers, ["", *numbers[:-1]])
    if counts_up and len(body) > 1 and not all(cell.isdigit() for cell in body[1].cells):
        raise InputError(
            f"{path}, line {body[0].line}: {', '.join(first[:4])} could be a header or data. "
            "Give the columns names: in place of this line if it is a header, else above it."
        )


def _is_one_column(layout: Layout, unsplit: list[Record], path: str) -> bool:
    """Rows such as 0,5 or 1 234 are either two cells or one number."""
    if layout.separator not in ", " or not layout.body or all(len(row.cells) == 1 for row in layout.body):
        return False
    start = layout.body[0].line
    lines = [record.cells[0] for record in _uncommented(unsplit, below=start - 1)]
    if layout.header or not all(is_number(line) or is_missing(line) for line in lines):
        return False
    headed = any(record.line == start - 1 for record in _uncommented(unsplit))
    # Under a title, a first cell that counts up is more likely a time than a number's whole part.
    counts_up = _counts_up([record.cells[0] for record in layout.body])
    ragged = len({len(record.cells) for record in layout.body}) > 1
    if (
        (headed and not counts_up)
        or ragged
        or any(re.match(r"0\d", record.cells[-1]) for record in layout.body)
    ):
        return True
    raise InputError(
        f"{path}, line {start}: {lines[0]!r} could be one number or several columns. "
        'Put a header above it that names each column; for one number, make "sep=;" the first line.'
    )


def _counts_up(cells: list[str]) -> bool:
    if len(cells) < 3 or not all(cell.isdecimal() for cell in cells):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(cells)}
    return len(steps) == 1 and steps.pop() > 0
