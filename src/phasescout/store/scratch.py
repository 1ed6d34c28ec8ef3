"""Numbered blobs that last as long as the object, in memory while they are few and on disk beyond that."""

import os
import sqlite3
import weakref
from collections.abc import Iterator
from typing import Any

BUFFER_BYTES = 8 * 2**20


class Scratch:
    """The disk holds a temporary database, which the system removes even after a crash. Not thread-safe."""

    def __init__(self) -> None:
        self._buffer: list[bytes] = []
        self._buffered_bytes = self._on_disk = 0
        self._database: sqlite3.Connection | None = None
        self._owner = 0

    def __len__(self) -> int:
        return self._on_disk + len(self._buffer)

    def __iter__(self) -> Iterator[bytes]:
        return map(self.blob, range(1, len(self) + 1))

    def add(self, body: bytes) -> int:
        """Blobs are numbered from 1. Raises `OSError`, with nothing added or lost, if the disk is full."""
        if self._buffered_bytes > BUFFER_BYTES:
            self._spill()
        self._buffer.append(body)
        self._buffered_bytes += len(body)
        return self._on_disk + len(self._buffer)

    def add_all(self, bodies: list[bytes]) -> range:
        """As `add` for each, of which there is at least one. All are added, or none."""
        first = self.add(bodies[0])
        self._buffer += bodies[1:]
        self._buffered_bytes += sum(map(len, bodies[1:]))
        return range(first, first + len(bodies))

    def blob(self, number: int) -> bytes:
        if self._database is None or number > self._on_disk:
            return self._buffer[number - self._on_disk - 1]
        return self._database.execute("SELECT body FROM blobs WHERE rowid = ?", [number]).fetchone()[0]

    def _spill(self) -> None:
        try:
            # A forked process must not write into the file that it shares with its parent.
            if self._database is None or self._owner != os.getpid():
                self._database, self._owner = self._own_database(), os.getpid()
            with self._database:
                rows = enumerate(self._buffer, self._on_disk + 1)
                self._database.executemany("REPLACE INTO blobs (rowid, body) VALUES (?, ?)", rows)
        except sqlite3.OperationalError as error:
            raise OSError(f"The folder for temporary files (TMPDIR) takes no more: {error}.") from None
        self._on_disk, self._buffer, self._buffered_bytes = len(self), [], 0

    def _own_database(self) -> sqlite3.Connection:
        database = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, database.close)
        if self._database is None:
            database.execute("CREATE TABLE blobs (body BLOB)")
        else:
            self._database.backup(database)
        return database

    def __reduce__(self) -> tuple[Any, ...]:
        """The blobs go one by one, so that a deep copy never has them all in memory."""
        return Scratch, (), None, iter(self)

    append = add
