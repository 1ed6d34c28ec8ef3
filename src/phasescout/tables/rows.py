"""A table's rows, parsed by pandas."""

import csv
import io
import re
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from phasescout.base.errors import InputError
from phasescout.tables.layout import Layout
from phasescout.tables.sources import LARGE, Content

ISO_STAMP = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+")


@dataclass(frozen=True)
class Rows:
    """They are `content[start:end]`."""

    path: str
    layout: Layout
    content: Content
    start: int
    end: int
    is_as_saved: bool
    """Whether `content` is the file's own bytes. pandas reads a file on several cores, and memory on one."""

    def holds(self, letter: bytes) -> bool:
        return self.content.find(letter, self.start, self.end) >= 0

    def parse(self, mark: str | None) -> pd.DataFrame:
        """A row for each record, even an empty one, and columns from 0. With no decimal mark, all is text."""
        layout, first = self.layout, self.layout.rows[0]
        dated = [at for at, cell in enumerate(first.cells) if mark and ISO_STAMP.fullmatch(cell)]
        options: dict[str, Any] = {"parse_dates": dated, "date_format": "ISO8601"} if dated else {}
        source, skipped, ruler = *self._source(from_file=bool(mark)), b""
        while True:
            try:
                with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                    frame = pd.read_csv(
                        source,
                        sep=r"\s+" if layout.separator == " " else layout.separator,
                        decimal=mark or ".",
                        dtype=None if mark else str,
                        header=0 if ruler else None,
                        skiprows=skipped,
                        keep_default_na=False,
                        na_values=[""],
                        skipinitialspace=self.holds(b" "),
                        skip_blank_lines=False,
                        **options,
                    )
                return frame.set_axis(range(frame.shape[1]), axis=1)
            except pd.errors.ParserError as error:
                if not (wider := re.search(r"saw (\d+)", str(error))):
                    self.refuse_stray_quotes()
                    raise InputError(f"{self.path} is damaged ({error}). Save it again.") from None
                # A row is wider than the first. A header gives pandas the room for it.
                ruler = layout.separator.join("x" * 2 * int(wider[1])).encode() + b"\n"
                source, skipped = io.BytesIO(ruler + self.content[self.start : self.end]), 0

    def refuse_stray_quotes(self) -> None:
        """One that is left open swallows the rows below it, up to the next."""
        text = io.StringIO(self.content[self.start : self.end].decode(), newline="")
        reader = csv.reader(text, delimiter=self.layout.separator, skipinitialspace=True, strict=True)
        line = first = self.layout.rows[0].line
        try:
            for _ in reader:
                line = first + reader.line_num
        except csv.Error:
            raise InputError(
                f'{self.path}, line {line}: put quotes (") round a whole cell, or remove them.'
            ) from None

    def _source(self, from_file: bool) -> tuple[Path | io.BytesIO, int]:
        """What pandas is to read, and how many lines of it to skip."""
        file = Path(self.path).absolute()
        # pandas counts lines as we do, unless quotes or lone carriage returns are among them.
        is_plain = (
            from_file and self.is_as_saved and not re.search(rb'"|\r(?!\n)', self.content[: self.start])
        )
        if is_plain and self.end > LARGE and file.stat().st_size == self.end:
            return file, self.layout.rows[0].line - 1
        return io.BytesIO(self.content[self.start : self.end]), 0
