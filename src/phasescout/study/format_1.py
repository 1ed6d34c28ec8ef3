"""Reading a study of format 1, a folder of HDF5 files, as the events of today. docs/store.md describes it."""

import json
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from phasescout.base.arrays import Array, Arrays, subgroup
from phasescout.base.errors import InputError
from phasescout.observations.guess import Guess
from phasescout.store import hdf5
from phasescout.store.files import replacing
from phasescout.store.packing import pack
from phasescout.study.definition import arguments, varying
from phasescout.study.events import Asked, Event, Layout, Named, Planned, Receipt, Started, Steered, Told
from phasescout.study.format_1_names import MOST_CHANNELS, channel_count, names_of
from phasescout.study.shapes import Shape

HEADER, RUNS = "study.json", "runs"
NAME = re.compile(r"(\d{10})-(\d{10})\.(\d+)\.h5")
"""The first and last event in a file, and how often it was merged from smaller ones."""
REMEDY = "Restore it from a backup. Without it and the later files, the study goes on from the runs before."
VERSION = "format 1"


def header(folder: Path) -> dict[str, Any]:
    stored = _stored(folder)
    return {name: stored[name] for name in ("package_version", "definition", "code", "self_changing")} | {
        "revision": 0
    }


def files(folder: Path) -> tuple[bytes, list[Path]]:
    """Changes whenever the study does, since no file of runs was ever edited."""
    return (folder / HEADER).read_bytes(), _segments(folder)


def set_aside(folder: Path) -> None:
    """The header joins the runs, which together are the whole old study."""
    with replacing(folder / RUNS / HEADER) as scratch:
        shutil.copyfile(folder / HEADER, scratch)


def events(folder: Path, keep: Callable[[bytes], int]) -> Iterator[Event]:
    """`keep` takes a preview, and gives the number of its blob."""
    stored = _stored(folder)
    definition, reached = stored["definition"], 0
    layouts: dict[Layout, int] = {}
    yield Started(len(varying(definition)), stored["id"])
    for path in _segments(folder):
        first, last, _ = _numbers(path)
        if last < reached:  # a part of a merged file, which a crash left behind
            continue
        if first > reached:
            raise InputError(f"{folder / RUNS} lacks the file that starts with {reached:010d}. {REMEDY}")
        segment = hdf5.read(path, "study segment", None, REMEDY)
        if segment.settings["study"] != stored["id"]:
            raise InputError(f"{path} belongs to another study. Move it back, or out of this folder.")
        numbered = [
            *_asked(segment.arrays),
            *_told(segment.arrays, keep),
            *_latest(segment.arrays, definition),
        ]
        for number, event in sorted(numbered, key=lambda entry: entry[0]):
            if number < reached:
                continue
            if isinstance(event, Told) and event.features is not None:
                layout = _layout(definition["observes"], event.features, tuple(stored["channels"] or ()))
                if layout not in layouts:
                    layouts[layout] = len(layouts)
                    yield Named(layout)
                event.layout = layouts[layout]
            yield event
        reached = last + 1


def _stored(folder: Path) -> dict[str, Any]:
    try:
        stored = json.loads((folder / HEADER).read_bytes())
        arguments(stored["definition"])
        wanted = ("id", "package_version", "definition", "channels", "code", "self_changing")
        return {name: stored[name] for name in wanted}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{folder / HEADER} is damaged ({error!r}). Restore it from a backup.") from None


def _numbers(path: Path) -> list[int]:
    return list(map(int, re.findall(r"\d+", path.stem)))


def _segments(folder: Path) -> list[Path]:
    """In order, and a merged file before its parts."""
    paths = [path for path in (folder / RUNS).glob("*.h5") if NAME.fullmatch(path.name)]
    return sorted(paths, key=lambda path: np.multiply(_numbers(path), (1, -1, -1)).tolist())


def _layout(observes: Any, features: Array, channels: tuple[str, ...]) -> Layout:
    kind = observes if isinstance(observes, str) else "custom"
    width = {"series": channel_count(features), "vector": len(features)}.get(kind, 0)
    names = names_of(kind, features, channels if width == len(channels) else ())
    returned = tuple(sorted(names)) if kind == "custom" else ()
    # No column of a bare array was taken for the times, so none may be in the runs that join these.
    guess = Guess(("",) * width) if kind == "series" and not channels else None
    width = 0 if kind == "series" and width == MOST_CHANNELS else width
    channels = channels if width in (0, len(channels)) else ()
    return Layout(VERSION, names, Shape(width, channels, returned, "", bool(channels), guess))


def _asked(arrays: Arrays) -> Iterator[tuple[int, Event]]:
    if asked := subgroup(arrays, "asked"):
        numbers, counts = np.unique(asked["entry"], return_counts=True)
        each = map(Asked, _split(asked["points"], counts), _split(asked["originals"], counts))
        yield from zip(numbers.tolist(), each, strict=True)


def _told(arrays: Arrays, keep: Callable[[bytes], int]) -> Iterator[tuple[int, Event]]:
    if told := subgroup(arrays, "told"):
        features, previews = (
            _split(told["features"], told["rows"][:, 3]),
            _split(told["previews"], told["rows"][:, 4]),
        )
        for row, (number, run, accepted, size, preview_size) in enumerate(told["rows"].tolist()):
            preview = keep(pack(previews[row])) if preview_size else 0
            receipt = Receipt(str(told["digests"][row]), preview=preview)
            reason = str(told["reasons"][row])
            yield number, Told(run, receipt, None, features[row] if size else None, bool(accepted), reason)


def _latest(arrays: Arrays, definition: dict[str, Any]) -> Iterator[tuple[int, Event]]:
    if plan := subgroup(arrays, "planned"):
        # What the scout noted then means nothing to today's, which can find its way from the runs alone.
        state = {} if definition["strategy"] == "scout" else subgroup(plan, "strategy")
        yield int(plan["entry"]), Planned(int(plan["first"]), plan["points"], plan["originals"], state)
    if steered := subgroup(arrays, "steered"):
        yield int(steered.pop("entry")), Steered(**steered)


def _split(joined: Array, sizes: Array) -> list[Array]:
    return np.split(joined, sizes.cumsum()[:-1])
