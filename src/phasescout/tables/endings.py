"""Where an instrument's rows end: before a footer, and before a row that was cut off as it was written."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from phasescout.tables.layout import Layout
from phasescout.tables.numerals import form
from phasescout.tables.sources import Content

WITNESSES = 8
"""So many rows must end in the same format before a shorter ending counts as cut."""


def end_of_rows(content: Content, start: int, layout: Layout) -> tuple[int, list[str]]:
    """The offset of the end, and a note on what follows it. The first row always stays."""
    end, notes = len(content), []
    for offset, cells in _backwards(content, start, layout.separator):
        if offset == start or (cells and not _is_footer(cells, layout.forms)):
            break
        if cells and not cells[0].startswith("#"):
            notes = [f"The rows end before {layout.separator.join(cells)[:40]!r}; the rest was left out."]
        end = offset
    if end < len(content) or content[-1:] in b"\r\n":
        return end, notes
    (offset, last), *before = islice(_backwards(content, start, layout.separator), WITNESSES + 1)
    if before and _is_cut(last, [cells for _, cells in before if cells]):
        return offset, ["The last row is cut short, and was left out."]
    return end, notes


def _backwards(content: Content, start: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each line's offset, and its cells up to the last that is filled."""
    line_end, end = b"\n" if content.find(b"\n") >= 0 else b"\r", len(content)
    while end > start:
        offset = max(content.rfind(line_end, start, end - 1) + 1, start)
        line = " ".join(content[offset:end].decode().splitlines()).rstrip(f"{separator} \t")
        line = " ".join(line.split()) if separator == " " else line
        yield offset, next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        end = offset


def _is_footer(cells: list[str], forms: dict[int, str]) -> bool:
    """Words, and no mistyped number, where the rows have their first value."""
    first = cells[: min(forms, default=-1) + 1][-1:]
    return bool(first) and form(first[0]) == "word" and not re.match(r"\s*[-+]?\d", first[0])


def _is_cut(last: list[str], before: list[list[str]]) -> bool:
    if len(last) < min(map(len, before), default=0):
        return True
    endings = {_ending(cells[-1]) for cells in before}
    if len(before) == WITNESSES and len(endings) == 1 and len(_ending(last[-1])) < len(min(endings)):
        return min(endings).startswith(_ending(last[-1]))
    return bool(re.fullmatch(r"\s*([-+]|[-+\d.,]+[eE][-+]?)", last[-1]))


def _ending(cell: str) -> str:
    """The format of all after a number's whole part: ".00e+00" for -12.34e-01."""
    return re.sub(r"\d", "0", cell.strip().lstrip("+-0123456789")).replace("-", "+")
