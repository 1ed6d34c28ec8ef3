"""The library of runs: all that a strategy knows. A run's id is its row."""

from enum import IntEnum
from functools import cache

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.edits import Edit


class Status(IntEnum):
    PENDING = 0
    OK = 1
    FAILED = 2


_OK = Status.OK.value
"""An enum's member takes longer to look up than a run takes to enter."""


@cache
def numbered(count: int) -> tuple[str, ...]:
    """The names of features that came without any."""
    return tuple(f"value {index}" for index in range(count))


class Rows:
    """An array that grows at its end in amortised constant time."""

    def __init__(self, first: Array) -> None:
        self._buffer = np.array(first)
        self._count = len(first)

    def __len__(self) -> int:
        return self._count

    @property
    def array(self) -> Array:
        return self._buffer[: self._count]

    def extend(self, rows: Array) -> None:
        self.repeat(rows, len(rows))

    def repeat(self, rows: Array | float, count: int) -> None:
        """Add `count` rows, over which `rows` is broadcast."""
        end = self._count + count
        if end > len(self._buffer):
            larger = np.empty((self._count + end, *self._buffer.shape[1:]), self._buffer.dtype)
            larger[: self._count] = self.array
            self._buffer = larger
        self._buffer[self._count : end] = rows
        self._count = end


class Library:
    def __init__(self, dimensions: int) -> None:
        self._points = Rows(np.empty((0, dimensions)))
        self._status = Rows(np.empty(0, np.int8))
        self._accepted = Rows(np.empty(0, np.int64))
        self._settled = 0
        self._features: Rows | None = None
        self.feature_names: tuple[str, ...] = ()
        self.reasons: dict[int, str] = {}
        self.edits: list[Edit] = []
        """What the user has said of the phases, in order."""

    def __len__(self) -> int:
        return len(self._points)

    @property
    def points(self) -> Array:
        """(runs, dimensions), in the unit cube."""
        return self._points.array

    @property
    def status(self) -> Array:
        return self._status.array

    @property
    def features(self) -> Array:
        """(runs, features); NaN in the rows of runs that are pending or failed, and where a run lacks one."""
        return np.empty((len(self), 0)) if self._features is None else self._features.array

    @property
    def good(self) -> Array:
        """The ids of the runs that have features."""
        return np.flatnonzero(self.status == Status.OK.value)

    @property
    def pending(self) -> Array:
        return np.flatnonzero(self.status == Status.PENDING.value)

    @property
    def tally(self) -> str:
        good, failed, pending = len(self.good), len(self.reasons), len(self.pending)
        return f"{len(self)} runs: {good} good, {failed} failed, {pending} pending"

    @property
    def accepted(self) -> Array:
        """The ids of the good runs that steering kept. Only these may be parents.

        Those told since the last `add` stand at the end, sorted, so the order of telling does not matter.
        """
        return self._accepted.array

    def add(self, points: Array) -> range:
        """Enter pending runs, and return their ids."""
        ids = range(len(self), len(self) + len(points))
        self._settled = len(self._accepted)
        self._status.repeat(0, len(points))
        if self._features is not None:
            self._features.repeat(np.nan, len(points))
        self._points.extend(points)
        return ids

    def complete(
        self, run: int | Array, features: Array, accepted: bool = True, names: tuple[str, ...] | None = None
    ) -> None:
        """One run, or several with a row each. A name that no earlier run had gets a new column."""
        names = names or numbered(features.shape[-1])
        if self._features is None:
            self._features = Rows(np.full((len(self), len(names)), np.nan, features.dtype))
            self.feature_names = names
        elif names is not self.feature_names and names != self.feature_names:
            self.keep_columns(tuple(dict.fromkeys(self.feature_names + names)))
        self.features[run] = self.as_row(features, names)
        self.status[run] = _OK
        if accepted:
            before = len(self._accepted)
            self._accepted.repeat(run, 1 if features.ndim == 1 else len(features))
            if features.ndim > 1 or (before > self._settled and self.accepted.item(-2) > run):
                self.accepted[self._settled :].sort(kind="stable")

    def fail(self, run: int, reason: str) -> None:
        self.status[run] = Status.FAILED
        self.reasons[run] = reason

    def reopen(self, runs: list[int]) -> None:
        """Forget these runs' results."""
        self.status[runs] = Status.PENDING
        for run in runs:
            self.reasons.pop(run, None)
        self.features[runs] = np.nan
        self.accept_only(np.setdiff1d(self.accepted, runs))
        self._settled = 0  # so they return to their places, and it leaves no trace which ones were reopened

    def keep_columns(self, names: tuple[str, ...]) -> None:
        """Have just these features, in this order."""
        if names != self.feature_names:
            rows = _by_name(self.features, self.feature_names, names)
            self._features, self.feature_names = Rows(rows) if names else None, names

    def as_row(self, features: Array, names: tuple[str, ...]) -> Array:
        """A run's features in the order of the columns."""
        is_ready = names == self.feature_names or not self.feature_names
        return features if is_ready else _by_name(features, names, self.feature_names)

    def filled(self, runs: Array) -> Array:
        """These runs' features with 0 for those that they lack, for a method that cannot do without."""
        rows = self.features.take(runs, axis=0)
        rows[np.isnan(rows)] = 0
        return rows

    def accept_only(self, runs: Array) -> None:
        self._accepted, self._settled = Rows(runs.astype(np.int64)), len(runs)


def _by_name(values: Array, names: tuple[str, ...], wanted: tuple[str, ...]) -> Array:
    """Along the last axis, the values of the `wanted` names; NaN for one that is not among `names`."""
    column = {name: at for at, name in enumerate(names)}
    padded = np.concatenate([values, np.full((*values.shape[:-1], 1), np.nan, values.dtype)], axis=-1)
    return padded.take([column.get(name, -1) for name in wanted], axis=-1)
