"""Where the table is in a CSV file: its separator, its header and its first row. The first lines show it."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from statistics import median_high
from typing import NamedTuple

from phasescout.base.errors import InputError
from phasescout.tables.numerals import form, is_missing, is_numeral
from phasescout.tables.sources import Content

SEPARATORS = ("\t", ";", "|", ",", " ")
SAMPLE_ROWS, SAMPLE_COLUMNS = 300, 12
TYPICAL_ROWS = 20
"""So many rows at the end of the sample show what the data look like."""
LINE = re.compile(rb"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
UNIT = re.compile(
    r"|[(\[].*[)\]]|[pnuµμmckM]?(s|m|g|V|A|W|Hz|Pa)|min|h|K|°[CF]?|deg|rad|%|-|a\.u\.|dBm?"
    r"|(?i:(milli|micro|nano)?(sec|second|volt|amp|ampere|watt)s?|(minute|hour|day)s?|sequence)"
)
VALUES = ("number", "quantity", "stamp")


class Record(NamedTuple):
    line: int
    cells: list[str]
    """Without the empty cells at the end."""


@dataclass(frozen=True)
class Layout:
    separator: str
    above: list[Record]
    """All that stands over the rows, with the header and the units."""
    rows: list[Record]
    """The first ones."""
    header: Sequence[str] = ()
    units: Sequence[str] = ()

    @cached_property
    def forms(self) -> dict[int, str]:
        return _column_forms(_typical(self.rows))


def header_key(name: str) -> str:
    """Headers match whatever their letter case, spaces, hyphens and underscores."""
    return re.sub(r"[\s_-]+", "", name.lstrip("'# ")).casefold()


def is_comment(first_cell: str) -> bool:
    return first_cell.startswith("#") and not is_missing(first_cell)


def find_layout(content: Content, columns: Sequence[str], path: str, separator: str = "") -> Layout:
    declared = re.match(rb'(?i)(?:\xef\xbb\xbf)?"?sep=([!#-~ \t])"?[,;\t ]*[\r\n]', content)
    candidates = declared[1].decode() if declared else separator or SEPARATORS
    samples = {each: _sample(content, each)[bool(declared) :] for each in candidates}
    if not any(map(_uncommented, samples.values())):
        raise InputError(f"{path} is empty, but for any comments (#). Save the table into it as CSV.")
    if columns:
        return _under_names(samples, columns, path)
    separator = _likeliest_separator(samples)
    layout = _under_any_header(samples[separator], separator, path)
    if len(samples) > 1 and _is_one_column(layout, samples["\t"], path):
        return _under_any_header(samples["\t"], "\t", path)
    return layout


def _sample(content: Content, separator: str) -> list[Record]:
    def records() -> Iterator[Record]:
        lines = (line[0].decode().removeprefix("\ufeff") for line in LINE.finditer(content))
        spaced = (line.replace("\t", " ") for line in lines) if separator == " " else lines
        reader, line = csv.reader(spaced, delimiter=separator, skipinitialspace=True), 1
        try:
            for cells in reader:
                while cells and not cells[-1].strip():
                    cells.pop()
                if cells:
                    yield Record(line, cells)
                line = reader.line_num + 1
        except csv.Error:  # A long line that this separator does not split is too large for a cell.
            return

    return list(islice(records(), SAMPLE_ROWS))


def _uncommented(records: list[Record], below: int = 0) -> list[Record]:
    return [record for record in records if record.line > below and not is_comment(record.cells[0])]


def _names(record: Record) -> list[str]:
    """numpy writes a header as a comment."""
    first, *others = record.cells
    return others if others and first.strip() == "#" else [first.lstrip("# "), *others]


def _are_units(cells: list[str]) -> bool:
    return all(UNIT.fullmatch(cell.strip()) for cell in cells)


def _under_names(samples: dict[str, list[Record]], columns: Sequence[str], path: str) -> Layout:
    """The header is the row that names the most of the wanted columns, with any separator."""

    def absent(record: Record) -> list[str]:
        keys = set(map(header_key, record.cells))
        return [name for name in columns if header_key(name) not in keys]

    candidates = ((separator, record) for separator, records in samples.items() for record in records)
    separator, header = min(candidates, key=lambda candidate: len(absent(candidate[1])))
    if lacking := absent(header):
        where = f"{path}, line {header.line}" if len(lacking) < len(columns) else path
        raise InputError(
            f"{where}: there is no column named {', '.join(map(repr, lacking))}. "
            f"Above its rows, the table needs a header with: {', '.join(columns)}."
        )
    rows = _uncommented(samples[separator], below=header.line)
    units = rows.pop(0).cells if rows and _are_units(rows[0].cells) else []
    return Layout(separator, [], rows, _names(header), units)


def _likeliest_separator(samples: dict[str, list[Record]]) -> str:
    """Of those that split the typical rows, the one that leaves the largest share of values."""
    shares = {}
    for separator, records in samples.items():
        rows = _typical(_uncommented(records))
        if rows and (len(rows[-1]) > 1 or 2 * sum(len(row) > 1 for row in rows) >= len(rows)):
            forms = [form(cell) for row in rows for cell in row[:SAMPLE_COLUMNS] if not is_missing(cell)]
            shares[separator] = sum(each in VALUES for each in forms) / max(len(forms), 1)
    if shares.get(" ", 1) <= 0.5:
        del shares[" "]
    return max(shares, key=shares.__getitem__, default="," if "," in samples else next(iter(samples)))


def _under_any_header(records: list[Record], separator: str, path: str) -> Layout:
    """The data start at the first row with values where the typical rows have them."""
    lines = _uncommented(records)
    width, forms = median_high(map(len, _typical(lines))), _column_forms(_typical(lines))
    start = next((row for row, record in enumerate(lines) if _is_data(record.cells, forms)), None)
    if start is None:
        header = next(record for record in lines if len(record.cells) == width)
        return Layout(separator, [], _uncommented(lines, below=header.line), header.cells)
    while start and _is_mistyped_data(lines[:start], lines[start], forms):
        start -= 1
    first, rows = lines[start], lines[start:]
    above = [record for record in records if record.line < first.line]
    if len(above) > 1 and len(names := _names(above[-2])) >= width:
        units = _names(above[-1])
        # With a unit under the times, the others may be any.
        if _are_units(units[: 1 if units[0] and names[0].lower().startswith("time") else width]):
            return Layout(separator, above, rows, names, units)
    for record in reversed(above):
        if re.search(r"[:=]\s*[-+]?\d[^)\]]*$", " ".join(record.cells)) and is_comment(record.cells[0]):
            continue
        # Names may be numbers, as over a spectrum. Further up, a name and a number are a setting.
        fits = record.line == first.line - 1 and len(_names(record)) == width
        if fits or (len(_names(record)) >= width and not any(map(is_numeral, record.cells))):
            return Layout(separator, above, rows, _names(record))
    _refuse_doubtful_header(lines[:start], rows, path)
    return Layout(separator, above, rows)


def _typical(records: list[Record]) -> list[list[str]]:
    """The last rows, without a footer of words."""
    rows = [record.cells for record in records[len(records) // 2 :][-TYPICAL_ROWS:]]
    return [row for row in rows if any(form(cell) in VALUES for cell in row[:SAMPLE_COLUMNS])] or rows


def _column_forms(rows: list[list[str]]) -> dict[int, str]:
    """The columns that mostly hold values, and their form. A number may be missing from every other row."""
    counts = Counter((i, form(cell)) for row in rows for i, cell in enumerate(row[:SAMPLE_COLUMNS]))
    usual = {i: each for (i, each), count in counts.items() if each in VALUES and 2 * count > len(rows)}
    return {
        i: each for (i, each), count in counts.items() if each == "number" and 2 * count >= len(rows)
    } | usual


def _is_data(cells: list[str], forms: dict[int, str]) -> bool:
    present = [i for i in forms if i < len(cells) and cells[i].strip()]
    is_dashes = all(cell.strip() == "-" for cell in cells)  # a row of units, for columns that have none
    return bool(present) and not is_dashes and all(form(cells[i]) in (forms[i], "missing") for i in present)


def _is_mistyped_data(above: list[Record], first: Record, forms: dict[int, str]) -> bool:
    """Whether the last record above, part text and part values, is to be reported and is no header."""
    line, cells = above[-1]
    under_header = len(above) > 1 and len(above[-2].cells) >= len(cells)
    if not any(form(cell) == forms.get(i) for i, cell in enumerate(cells)):
        return under_header and len(cells) == 1 and cells[0][0].isdigit() and line == first.line - 1
    is_setting = (under_header and any(map(is_numeral, above[-2].cells))) or line < first.line - 1
    return cells[0][:1].isdigit() or (under_header and not is_setting)


def _refuse_doubtful_header(above: list[Record], rows: list[Record], path: str) -> None:
    line, cells = rows[0]
    # Decimal commas between comma separators make more cells than there are names.
    names = above[-1].cells if above and above[-1].line == line - 1 else []
    if 1 < len(names) < len(cells) and not any(map(is_numeral, names)):
        raise InputError(
            f"{path}, line {line - 1}: {len(names)} names stand above rows of {len(cells)} cells. Name every "
            "column, and write decimals with a point (0.5). Under a title, put an empty line."
        )
    # pandas heads unnamed columns 0, 1, 2, …
    count = [str(i) for i in range(len(cells))]
    counts_up = len(cells) > 1 and cells in (count, ["", *count[:-1]])
    if counts_up and len(rows) > 1 and not all(cell.isdigit() for cell in rows[1].cells):
        raise InputError(
            f"{path}, line {line}: {', '.join(cells[:4])} could be a header or data. "
            "Give the columns names: in place of this line if it is a header, else above it."
        )


def _is_one_column(layout: Layout, unsplit: list[Record], path: str) -> bool:
    """Rows such as 0,5, 1 234 or 5 mV are either two cells or one value."""
    rows = [record.cells for record in layout.rows]
    if layout.separator not in ", " or all(len(row) == 1 for row in rows):
        return False
    start = layout.rows[0].line
    lines = [record.cells[0] for record in _uncommented(unsplit, below=start - 1)]
    if layout.header or not lines or any(form(line) in ("word", "stamp") for line in lines):
        return False
    # Under a title, a first cell that counts up is more likely a time than a number's whole part.
    firsts = [int(row[0]) for row in rows if row[0].isdecimal()]
    steps = {after - before for before, after in pairwise(firsts)}
    counts_up = len(firsts) == len(rows) > 2 and len(steps) == 1 and min(steps) > 0
    headed = any(record.line == start - 1 for record in _uncommented(unsplit))
    ragged = len(set(map(len, rows))) > 1
    if (headed and not counts_up) or ragged or any(re.match(r"0\d", row[-1]) for row in rows):
        return True
    raise InputError(
        f"{path}, line {start}: {lines[0]!r} could be one number or several columns. "
        'Put a header above it that names each column; for one number, make "sep=;" the first line.'
    )
