"""A text file, or each worksheet of a workbook, as CSV in UTF-8."""

from pathlib import Path
from typing import Any

import pandas as pd

from phasescout.base.errors import InputError

TEXTS = (".csv", ".tsv", ".txt", ".dat")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
"""Given the choice of all, charset-normalizer takes a short table with one µ for Chinese."""


def utf8_text(path: Path) -> bytes:
    content = path.read_bytes()
    if not content.isascii():
        from charset_normalizer import from_bytes

        # Its measure of disorder is made for prose, which a table is not.
        match = from_bytes(content, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False).best()
        content = str(match).encode() if match else b"\0"
    if b"\0" in content:
        raise InputError(f'{path} is not text, or is damaged. Save it as "CSV UTF-8".')
    return content


def worksheets(path: Path) -> dict[str, bytes]:
    """Those that hold anything, by name. A row's number is its line."""
    from python_calamine import CalamineError

    try:
        sheets = pd.read_excel(path, None, header=None, dtype=object, engine="calamine", na_filter=False)
    except CalamineError as error:
        raise InputError(f"{path} is damaged, or no workbook ({error}). Save it again.") from None
    return {
        name: cells.map(_typed).to_csv(header=False, index=False).encode()
        for name, cells in sheets.items()
        if cells.size
    }


def _typed(cell: Any) -> str:
    text = " ".join(str(cell).splitlines())
    # A fourth decimal keeps 1.234 from being taken for a thousand and more.
    return f"{text}0" if isinstance(cell, float) and text[-4:-3] == "." else text
