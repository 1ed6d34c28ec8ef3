"""What a cell holds. Numbers are as people and spreadsheets write them: 0.5, 0,5, 1 234,5, −3e-2, 50 %."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

from phasescout.base.arrays import Array

MISSING = re.compile(r"|[-–—]|n[/.]?a\.?|nan|null|none|#[A-Z/0]+[!?]?", re.IGNORECASE)
"""An empty cell, and what stands for one."""
QUANTITY = re.compile(r"(.*\d) ?((?:[^\W\d]|°)[^\s\d]{0,7})")
"""A number and its unit."""
STAMP = re.compile(
    r"(\d{1,4}([-/.])(\d\d?|[A-Za-z]{3})\2\d{2,4}|(\d\d? MONTH|MONTH \d\d?,?) \d{4})"
    r"([T ] *\d+:[\d:.,]+ ?([A-Z]{1,4}|[-+]\d\d:?\d*)?)?"
    r"|\d+:\d\d(:\d\d)?([.,]\d+)?( ?[AP]M)?".replace(
        "MONTH", "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
    )
)
"""A date, a time of day, or both."""

_TIDY = str.maketrans({"−": "-", "–": "-"} | dict.fromkeys("'’\u00a0\u202f\u2009", " "))
_NUMBER = r"[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[ THOUSANDS]\d{3})+)(?:[MARK]\d*)?|[MARK]\d+)(?:[eE][-+]?\d+)? ?%?"
_GRAMMARS = {
    (mark, thousands): re.compile(_NUMBER.replace("MARK", mark).replace("THOUSANDS", thousands))
    for mark, thousands in (".,", ",.")
}


def readings(text: str) -> dict[str, float]:
    """The value of `text` under each decimal mark, "." or ",", that makes it a number."""
    text = text.translate(_TIDY).strip()
    if text.lower().lstrip("+-") in ("inf", "infinity"):
        return dict.fromkeys(".,", -float("inf") if text[0] == "-" else float("inf"))
    values = {}
    for (mark, thousands), grammar in _GRAMMARS.items():
        if grammar.fullmatch(text):
            value = float(text.replace(thousands, "").replace(" ", "").replace(mark, ".").rstrip("%"))
            values[mark] = value / 100 if text.endswith("%") else value
    return values


def is_numeral(text: str) -> bool:
    return bool(readings(text))


def is_missing(text: str) -> bool:
    return bool(MISSING.fullmatch(text.strip()))


def split_unit(text: str) -> tuple[str, str]:
    """As "0.5" and "mV". What is no number with a unit comes back whole."""
    match = QUANTITY.fullmatch(text.strip())
    return (match[1], match[2]) if match and is_numeral(match[1]) else (text, "")


@lru_cache(maxsize=4096)
def form(text: str) -> str:
    """One of "number", "stamp", "quantity", "missing" and "word"."""
    if is_numeral(text):
        return "number"
    if STAMP.fullmatch(text.strip()):
        return "stamp"
    return "quantity" if split_unit(text)[1] else "missing" if is_missing(text) else "word"


def decimal_mark(cells: Sequence[str], otherwise: str | None) -> str | None:
    """The mark that some cell cannot be read without; None if cells disagree."""
    joined = "".join(cells)
    marks = [
        mark
        for mark in ".,"
        if mark in joined
        and any(list(readings(split_unit(cell)[0])) == [mark] for cell in cells if mark in cell)
    ]
    return otherwise if not marks else marks[0] if len(marks) == 1 else None


def usual_mark(cells: Sequence[str], separator: str) -> str | None:
    """A whole table's decimal mark. Semicolons come from places where 1.234 is a thousand and more."""
    has_commas = separator == ";" or any("," in cell and is_numeral(cell) for cell in cells)
    return decimal_mark(cells, None if has_commas else ".")


def plain_numbers(cells: Sequence[str], mark: str | None) -> Array:
    """The quick way through a column: NaN stands for each cell that needs `parse_number`."""
    if mark != ".":
        cells = ["" if "." in cell else cell.replace(mark or ".", ".") for cell in cells]
    return np.array(pd.to_numeric(np.array(cells, object), errors="coerce"), float)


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
