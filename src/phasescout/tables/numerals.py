"""Numbers as people and spreadsheets write them: 0.5, 0,5, 1 234,5, −3e-2, 50 %."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from phasescout.base.arrays import Array

MISSING = re.compile(r"|-|n/?a|nan|null|none|#[A-Z/0]+[!?]?|#n/a", re.IGNORECASE)
"""An empty cell, and what stands for one."""

_TIDY = str.maketrans({"−": "-", "–": "-"} | dict.fromkeys("'’\u00a0\u202f\u2009", " "))


@cache
def _grammar(mark: str) -> re.Pattern[str]:
    thousands = "[ ,]" if mark == "." else "[ .]"
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{thousands}\d{{3}})+"
    return re.compile(rf"[-+]?(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:e[-+]?\d+)? ?%?", re.IGNORECASE)


def readings(text: str) -> dict[str, float]:
    """The value of `text` under each decimal mark, "." or ",", that makes it a number."""
    text = text.translate(_TIDY).strip()
    if text.lower().lstrip("+-") in ("inf", "infinity"):
        return dict.fromkeys(".,", float(text))
    values = {}
    for mark, thousands in (".,", ",."):
        if _grammar(mark).fullmatch(text):
            value = float(text.replace(thousands, "").replace(" ", "").replace(mark, ".").rstrip("%"))
            values[mark] = value / 100 if text.endswith("%") else value
    return values


def is_number(text: str) -> bool:
    return bool(readings(text))


def is_missing(text: str) -> bool:
    return bool(MISSING.fullmatch(text.strip()))


def decimal_marks(cells: Sequence[str]) -> set[str]:
    """The decimal marks that some cell cannot be read without."""
    column = "".join(cells)
    marks = set()
    for mark in ".,":
        if mark in column and any(mark in cell and list(readings(cell)) == [mark] for cell in cells):
            marks.add(mark)
    return marks


def has_grouped_comma(cells: Sequence[str]) -> bool:
    return "," in "".join(cells) and any("," in cell and is_number(cell) for cell in cells)


def plain_numbers(cells: Sequence[str], mark: str | None) -> Array:
    """The quick way through a column: NaN stands for each cell that needs `parse_number`."""
    if mark == ",":
        cells = ["" if "." in cell else cell.replace(",", ".") for cell in cells]
    elif mark is None:
        cells = ["" if "." in cell else cell for cell in cells]
    return np.fromiter(map(_float_or_nan, cells), float, len(cells))


def _float_or_nan(cell: str) -> float:
    try:
        return np.nan if "_" in cell else float(cell)
    except ValueError:
        return np.nan


def parse_number(text: str, mark: str | None = ".") -> float:
    """`mark` settles what could be read both ways, such as 1,234; with None, that is a `ValueError` too."""
    values = readings(text)
    distinct = set(values.values())
    if not values:
        raise ValueError(f"{text.strip()[:40]!r} is not a number. Write a plain number, such as 0.5.")
    if len(distinct) == 1:
        return distinct.pop()
    if mark is None:
        small, large = sorted(distinct, key=abs)
        raise ValueError(
            f"{text.strip()!r} could mean {small:g} or {large:g}. Write {small:.4f} or {large:.0f}."
        )
    return values[mark]
