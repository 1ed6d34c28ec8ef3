"""A text file, or each worksheet of a workbook, as CSV in UTF-8."""

import io
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from phasescout.base.errors import InputError

TEXTS = (".csv", ".tsv", ".txt", ".dat")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
"""Given the choice of all, charset-normalizer takes a short table with one µ for Chinese."""
HEAD, LARGE = 2**16, 2**23
"""In bytes. A large file is mapped, since copying it into memory takes a third as long as parsing it."""

Content = bytes | mmap


def saved_bytes(path: str | Path) -> Content:
    with Path(path).open("rb") as file:
        is_large = Path(path).stat().st_size > LARGE
        return mmap(file.fileno(), 0, access=ACCESS_READ) if is_large else file.read()


def as_utf8(content: Content, path: str) -> Content:
    """`content` itself if it is UTF-8, with or without a byte-order mark."""
    head = content.find(b"\n", HEAD) + 1 or len(content)
    rest = np.frombuffer(content, np.int8)[head:]
    # Most tables have letters only at the top, and looking through all the rows would treble the time.
    is_rest_ascii = rest.min(initial=1) > 0
    worded = content[:head] if is_rest_ascii else content[:]
    text = worded
    if not worded.isascii():
        from charset_normalizer import from_bytes

        # Its measure of disorder is made for prose. In a table, valid UTF-8 is no accident, however odd.
        matches = from_bytes(worded, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
        match = min(matches, key=lambda each: each.encoding != "utf_8", default=None)
        text = b"\0" if match is None else worded if match.encoding == "utf_8" else str(match).encode()
    if b"\0" in text:
        raise InputError(f'{path} is not text, or is damaged. Save it as "CSV UTF-8".')
    return content if text is worded else text + memoryview(content)[len(worded) :]


def worksheets(content: Content, path: str) -> dict[str, bytes]:
    """Those that hold anything, by name. A row's number is its line."""
    from python_calamine import CalamineError

    try:
        sheets = pd.read_excel(
            io.BytesIO(content), None, header=None, dtype=object, engine="calamine", na_filter=False
        )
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
