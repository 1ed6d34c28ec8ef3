"""A durable study: a folder with study.json, which says what it is about, and runs/, its journal."""

import json
import os
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.provenance.fingerprint import changes, fingerprint, is_code
from phasescout.space.space import Space
from phasescout.store.files import replacing
from phasescout.store.hdf5 import package_version
from phasescout.study.definition import Absent, Definition, arguments, define, differences, varying
from phasescout.study.events import Event, Told
from phasescout.study.history import History
from phasescout.study.journal import Journal
from phasescout.study.ledger import Ledger
from phasescout.study.segments import Entry

HEADER = "study.json"
FORMAT = "phasescout study"
FORMAT_VERSION = 1
LOCK_WAIT = 120.0
SAVE_SECONDS = 0.1
SAVING_SHARE = 0.1
"""While a model runs, results are saved every `SAVE_SECONDS`, or less often to keep within this share."""
LONGEST_UNSAVED = 1.0


class Changed(InputError):
    """The folder holds a study of other ranges, other options or another model."""


def holds_study(path: str | os.PathLike[str]) -> bool:
    return (Path(path).expanduser() / HEADER).is_file()


def stored_arguments(path: str | os.PathLike[str]) -> dict[str, Any]:
    return arguments(stored_definition(path))


def stored_definition(path: str | os.PathLike[str]) -> Definition:
    if not holds_study(path):
        raise InputError(
            f"There is no study in {path}. Check the folder's name, or give ranges to start one."
        )
    return _read_header(Path(path).expanduser())["definition"]


def open_folder(
    path: str | os.PathLike[str],
    space: Space,
    seed: int,
    observes: Any,
    strategy: Any,
    assume_unchanged: bool,
) -> "StudyFolder":
    """Start or continue the study in `path`. Its parameters keep the order that they were started in."""
    functions = {"observes": observes, "constraint": space.constraint}
    folder = StudyFolder(Path(path).expanduser().resolve(), space.dimensions, assume_unchanged)
    folder.enter(
        define(space, seed, observes, strategy),
        {role: each for role, each in functions.items() if _is_live(each)},
    )
    space.axes = {name: space.axes[name] for name in varying(folder.definition)}
    folder.absent = [each for each in (*functions.values(), strategy) if isinstance(each, Absent)]
    return folder


def _is_live(function: Any) -> bool:
    return callable(function) and not isinstance(function, Absent)


def _read_header(folder: Path) -> dict[str, Any]:
    path = folder / HEADER
    try:
        header = json.loads(path.read_bytes())
        if header["format"] == FORMAT and header["format_version"] > FORMAT_VERSION:
            raise InputError(f"{path} was written by a newer phasescout. Upgrade phasescout to read it.")
        arguments(header["definition"])
        return header | {key: header[key] for key in ("id", "code", "self_changing", "channels")}
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"{path} is gone. Restore it from a backup, or start in another folder.") from None
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f"{path} is damaged or not a phasescout study ({error!r}). Restore it, or use another folder."
        ) from None


class StudyFolder(Ledger):
    is_durable = True

    def __init__(self, folder: Path, dimensions: int, assume_unchanged: bool) -> None:
        super().__init__(dimensions)
        self.folder, self._assume_unchanged = folder, assume_unchanged
        self.absent: list[Absent] = []
        self._header: dict[str, Any] = {}
        self._functions: dict[str, Any] = {}
        self._unsaved: list[Entry] = []
        self._next = self._previewed = 0
        self._is_locked = self._is_torn = False
        self._save_at = 0.0

    @property
    def definition(self) -> Definition:
        return self._header["definition"]

    @property
    def journal(self) -> Journal:
        return Journal(self.folder / "runs", self._header["id"], self.definition["seed"])

    def enter(self, definition: Definition, functions: dict[str, Any]) -> None:
        self._functions = functions
        if not holds_study(self.folder):
            if self.folder.is_file():
                raise InputError(f"{self.folder} is a file. A study needs a folder: give another path.")
            with self._lock():
                if not holds_study(self.folder):
                    self._start(definition)
        self._header = _read_header(self.folder)
        self._forget()
        self._agree(definition, functions)

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self._turn:
            if self._is_locked:
                yield
                return
            with self._lock():
                self.refresh()
                try:
                    self._is_locked = True
                    yield
                except BaseException as error:
                    # An interrupt may have come between an event's entry and its effect.
                    self._is_torn = self._is_torn or not isinstance(error, InputError)
                    raise
                finally:
                    self._is_locked = False
                    self._save()

    @contextmanager
    def running(self, model: Any) -> Iterator[None]:
        """What the model's own calls alter, such as a counter or a cache, is no part of what it is."""
        if self.absent:  # or the lack would be recorded as failures of the model
            raise self.absent[0].error
        functions = self._functions | {"model": model}
        try:
            only_one = FileLock(self.folder / ".running").acquire(timeout=2)
        except Timeout:
            raise InputError(
                f"Another process is running a model for {self.folder}. Wait for it, or use another folder."
            ) from None
        with only_one, self.changing():
            self.journal.tidy()
            self._agree(self.definition, functions)
            before = fingerprint(functions)
            try:
                yield
            finally:
                after = fingerprint(functions)
                altered = {name for name, part in before.items() if after.get(name, part) != part}
                altered = {name for name in altered if not is_code(before[name])}
                self._amend(self_changing=sorted(altered.union(self._header["self_changing"])))

    def record(self, event: Event) -> None:
        self._unsaved.append((self._next, event))
        self._next += 1
        self.history.apply(event)

    def refresh(self) -> None:
        with self._turn:
            if self._is_locked:
                return
            header = _read_header(self.folder)
            if differences(self.definition, header["definition"]):
                raise InputError(f"{self.folder} now holds another study. Open it again.")
            if self._is_torn or header["id"] != self._header["id"]:
                self._forget()
            self._header, self.channels, self._is_torn = header, header["channels"], True
            for number, event in self.journal.read(self._next):
                self.history.apply(event)
                self._next = number + 1
            self._is_torn = False

    def save_if_due(self) -> None:
        if self._unsaved and (started := time.monotonic()) >= self._save_at:
            self._save()
            self._save_at = started + max(
                SAVE_SECONDS, min((time.monotonic() - started) / SAVING_SHARE, LONGEST_UNSAVED)
            )

    def clear(self) -> None:
        self.journal.clear()
        self._forget()
        self._amend(id=uuid.uuid4().hex)

    def preview(self, run: int) -> Array | None:
        if run not in self.history.previews and self._previewed < self._next:
            for _, event in self.journal.read(self._previewed, previews=True):
                if isinstance(event, Told):
                    self.history.keep_preview(event)
            self._previewed = self._next
        return super().preview(run)

    def name_channels(self, names: list[str]) -> None:
        self.channels = names
        self._amend(channels=names)

    def _agree(self, definition: Definition, functions: dict[str, Any]) -> None:
        """Refuse to mix runs of different things. A study that has nothing to lose starts again."""
        code = fingerprint(functions)
        redefined = differences(self.definition, definition)
        edited = changes(self._header["code"], code, self._header["self_changing"])
        if redefined or (edited and not self._assume_unchanged):
            with self.changing():
                library = self.history.library
                if len(library.good) or (len(library) and "model" not in self._header["code"]):
                    raise Changed(self._refusal(redefined, edited))
                self.journal.clear()
                self._start(definition)
        if edited or any(role not in self._header["code"] for role in functions):
            with self.changing():
                kept = {
                    name: part for name, part in self._header["code"].items() if _role(name) not in functions
                }
                self._amend(code=kept | code)
        self.refresh()

    def _refusal(self, redefined: list[str], edited: list[str]) -> str:
        listed = "".join(f"\n  {change}" for change in (redefined + edited)[:12])
        remedy = "Undo the change, or give another folder for a new study."
        if not redefined:
            remedy += (
                " If the change cannot alter any result, pass assume_unchanged=True (--assume-unchanged)."
            )
        return f"The study in {self.folder} cannot continue, because this changed:{listed}\n{remedy}"

    def _start(self, definition: Definition) -> None:
        if not Journal(self.folder / "runs", "", 0).is_empty():
            raise InputError(f"{self.folder} holds runs but no {HEADER}. Restore it, or use another folder.")
        self._amend(
            format=FORMAT,
            format_version=FORMAT_VERSION,
            package_version=package_version(),
            id=uuid.uuid4().hex,
            definition=definition,
            channels=None,
            code=fingerprint(self._functions),
            self_changing=[],
        )
        self._forget()

    def _amend(self, **entries: Any) -> None:
        if (header := self._header | entries) != self._header:
            with replacing(self.folder / HEADER) as scratch:
                scratch.write_text(json.dumps(header, indent=1), encoding="utf-8")
            self._header = header

    def _forget(self) -> None:
        self.history, self.channels = History(len(varying(self.definition))), self._header["channels"]
        self._unsaved, self._next, self._previewed = [], 0, 0

    def _save(self) -> None:
        """If this fails, memory is ahead of the folder, and the next `refresh` reads the folder anew."""
        if self._unsaved:
            was_torn, self._is_torn = self._is_torn, True
            self.journal.append(self._unsaved)
            self._unsaved, self._is_torn = [], was_torn

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """The system releases it when its process dies, so no crash leaves a study locked."""
        try:
            held = FileLock(self.folder / ".lock").acquire(timeout=LOCK_WAIT, poll_interval=0.01)
        except Timeout:
            raise InputError(
                f"Another process has been changing {self.folder} for {LOCK_WAIT:.0f} s. "
                "Nothing was changed: try again when it has finished."
            ) from None
        with held:
            yield


def _role(part: str) -> str:
    return part.partition(".")[0].partition("[")[0]
