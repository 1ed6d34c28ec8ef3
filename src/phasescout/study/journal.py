"""A study's events as a folder of files that are written once and never edited.

A file's name says which events it holds. Small files are merged: the merged one appears before its parts
vanish, so after a crash at any moment the folder holds every saved event, at worst twice.
"""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from phasescout.base.errors import InputError
from phasescout.study.segments import REMEDY, Entry, read_segment, write_segment

NAME = re.compile(r"(\d{10})-(\d{10})\.(\d+)\.h5")
MERGED_AT_ONCE = 16
LARGEST_MERGE = 64 * 2**20
READ_ATTEMPTS = 10


class Segment(NamedTuple):
    first: int
    last: int
    merges: int

    @property
    def name(self) -> str:
        return f"{self.first:010d}-{self.last:010d}.{self.merges}.h5"


class Journal:
    """Anyone may read at any time. Only the holder of the study's lock may write."""

    def __init__(self, folder: Path, study: str, seed: int) -> None:
        self.folder, self.study, self.seed = folder, study, seed

    def read(self, start: int, previews: bool = False) -> Iterator[Entry]:
        """The events numbered `start` or more."""
        for _ in range(READ_ATTEMPTS):
            try:
                for segment in self._needed():
                    if segment.last < start:
                        continue
                    if segment.first > start:
                        raise FileNotFoundError
                    entries = read_segment(self.folder / segment.name, self.study, previews)
                    yield from (entry for entry in entries if entry[0] >= start)
                    start = segment.last + 1
                return
            except FileNotFoundError:
                continue  # a writer may just have merged it into another
        raise InputError(f"{self.folder} lacks the file that starts with {start:010d}. {REMEDY}")

    def append(self, entries: Sequence[Entry]) -> None:
        self._write(Segment(entries[0][0], entries[-1][0], 0), entries)
        while parts := self._mergeable():
            merged = dict(entry for part in parts for entry in self._whole(part))
            self._write(Segment(parts[0].first, parts[-1].last, parts[0].merges + 1), sorted(merged.items()))
            self.tidy()

    def tidy(self) -> None:
        """Delete the parts of merged files, and what a crash left half written."""
        for segment in set(self._segments()) - set(self._needed()):
            (self.folder / segment.name).unlink()
        for scratch in self.folder.glob(".partial-*"):
            scratch.unlink()

    def clear(self) -> None:
        for segment in sorted(self._segments(), reverse=True):
            (self.folder / segment.name).unlink()

    def is_empty(self) -> bool:
        return not self._segments()

    def _whole(self, segment: Segment) -> list[Entry]:
        return read_segment(self.folder / segment.name, self.study, previews=True)

    def _write(self, segment: Segment, entries: Sequence[Entry]) -> None:
        write_segment(self.folder / segment.name, entries, self.study, self.seed)
        if os.name == "posix":  # so that the new name, too, survives a power cut
            folder = os.open(self.folder, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def _segments(self) -> list[Segment]:
        names = (NAME.fullmatch(path.name) for path in self.folder.glob("*.h5"))
        return [Segment(*map(int, name.groups())) for name in names if name]

    def _needed(self) -> list[Segment]:
        needed: list[Segment] = []
        for segment in sorted(self._segments(), key=lambda each: (each.first, -each.last, -each.merges)):
            if not needed or segment.last > needed[-1].last:
                needed.append(segment)
        return needed

    def _mergeable(self) -> list[Segment]:
        parts = self._needed()[-MERGED_AT_ONCE:]
        if len(parts) < MERGED_AT_ONCE or len({part.merges for part in parts}) > 1:
            return []
        size = sum((self.folder / part.name).stat().st_size for part in parts)
        return parts if size <= LARGEST_MERGE else []
