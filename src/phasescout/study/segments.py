"""A stretch of a study's events, as one HDF5 file. docs/experiments.md describes the datasets."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from phasescout.base.arrays import Array, Arrays, nested, subgroup
from phasescout.base.errors import InputError
from phasescout.store import hdf5
from phasescout.study.events import Asked, Event, Planned, Result, Steered, Told

KIND = "study segment"
REMEDY = "Restore it from a backup. Without it and the later files, the study goes on from the runs before."
PREVIEWS = "told/previews"

Entry = tuple[int, Event]
"""An event and its number in the study."""


def write_segment(path: Path, entries: Sequence[Entry], study: str, seed: int) -> None:
    """Of the plans only the last is written, since it replaces the others."""
    arrays = _asked(_only(Asked, entries)) | _told(_only(Told, entries))
    for number, plan in _only(Planned, entries)[-1:]:
        arrays |= nested("planned", {"entry": np.array(number), "first": np.array(plan.first)})
        arrays |= nested("planned", {"points": plan.points, "originals": plan.originals})
        arrays |= nested("planned/strategy", plan.strategy)
    for number, steered in _only(Steered, entries)[-1:]:
        arrays |= nested("steered", {"entry": np.array(number), **vars(steered)})
    hdf5.write(path, KIND, arrays, settings={"study": study, "datasets": list(arrays)}, seed=seed)


def read_segment(path: Path, study: str, previews: bool = False) -> list[Entry]:
    """The previews are most of the bytes, and only an atlas needs them."""
    settings = hdf5.read(path, KIND, [], REMEDY).settings
    if settings["study"] != study:
        raise InputError(f"{path} belongs to another study. Move it back, or out of this folder.")
    wanted = [name for name in settings["datasets"] if previews or name != PREVIEWS]
    arrays = hdf5.read(path, KIND, wanted, REMEDY).arrays
    entries = _read_asked(subgroup(arrays, "asked")) + _read_told(subgroup(arrays, "told"))
    if plan := subgroup(arrays, "planned"):
        planned = Planned(int(plan["first"]), plan["points"], plan["originals"], subgroup(plan, "strategy"))
        entries.append((int(plan["entry"]), planned))
    if steered := subgroup(arrays, "steered"):
        entries.append((int(steered.pop("entry")), Steered(**steered)))
    return sorted(entries, key=lambda entry: entry[0])


def _only(kind: type, entries: Sequence[Entry]) -> list[tuple[int, Any]]:
    return [(number, event) for number, event in entries if isinstance(event, kind)]


def _asked(entries: list[tuple[int, Asked]]) -> Arrays:
    if not entries:
        return {}
    return {
        "asked/entry": np.concatenate([np.full(len(asked.points), number) for number, asked in entries]),
        "asked/points": np.concatenate([asked.points for _, asked in entries]),
        "asked/originals": np.concatenate([asked.originals for _, asked in entries]),
    }


def _read_asked(asked: Arrays) -> list[Entry]:
    if not asked:
        return []
    numbers, counts = np.unique(asked["entry"], return_counts=True)
    events = map(Asked, _split(asked["points"], counts), _split(asked["originals"], counts))
    return list(zip(numbers.tolist(), events, strict=True))


def _told(entries: list[tuple[int, Told]]) -> Arrays:
    if not entries:
        return {}
    results = [told.result for _, told in entries]
    rows = [
        (number, told.run, told.accepted, _size(told.result.features), _size(told.result.preview))
        for number, told in entries
    ]
    return {
        "told/rows": np.array(rows, np.int64),
        "told/reasons": np.array([result.reason for result in results], object),
        "told/digests": np.array([result.digest for result in results], "S16"),
        "told/features": _joined([result.features for result in results]),
        PREVIEWS: _joined([result.preview for result in results]),
    }


def _read_told(told: Arrays) -> list[Entry]:
    if not told:
        return []
    numbers, runs, accepted, feature_sizes, preview_sizes = told["rows"].T
    features = [each if each.size else None for each in _split(told["features"], feature_sizes)]
    previews = [each if each.size else None for each in _split(told.get("previews", runs[:0]), preview_sizes)]
    results = map(Result, features, told["reasons"].tolist(), told["digests"].tolist(), previews)
    events = map(Told, runs.tolist(), results, accepted.astype(bool).tolist())
    return list(zip(numbers.tolist(), events, strict=True))


def _size(array: Array | None) -> int:
    return 0 if array is None else array.size


def _joined(arrays: list[Array | None]) -> Array:
    return np.concatenate([array for array in arrays if array is not None] or [np.empty(0, np.uint8)])


def _split(joined: Array, sizes: Array) -> list[Array]:
    return [
        joined[end - size : end] for end, size in zip(sizes.cumsum().tolist(), sizes.tolist(), strict=True)
    ]
