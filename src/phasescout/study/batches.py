"""Several runs in one call of `tell`."""

import copy
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import Any, TypeGuard

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.study.events import Receipt
from phasescout.study.keeping import Kept, is_bare_array, packed_rows
from phasescout.study.ledger import Ledger
from phasescout.study.measuring import Measurer
from phasescout.study.recording import layout_number
from phasescout.study.results import Result, digests_of_rows, numbered_layout
from phasescout.study.shapes import misfit

FORM = attrgetter("dtype", "shape")


def is_batch(ids: Any) -> TypeGuard[Sequence[Any]]:
    return isinstance(ids, list | tuple | range) or getattr(ids, "ndim", 0) > 0


def check_pairs(ids: list[int], observations: Any) -> None:
    """A DataFrame is refused with the dicts, since its entries are the names of its columns."""
    if not is_batch(observations) or hasattr(observations, "columns"):
        raise InputError(
            f"For a list of ids, the observations are a {type(observations).__name__}. "
            "Give a list or an array with an entry for each id."
        )
    if len(observations) != len(ids):
        raise InputError(
            f"There are {len(ids)} ids and {len(observations)} observations. Give one for each id."
        )


def in_order(
    runs: list[int], results: Iterator[Result], record: Callable[[int, Result], Any]
) -> Exception | None:
    """The first refusal is returned. If it were raised, a folder would drop the runs before it."""
    for run in runs:
        try:
            record(run, next(results))
        except Exception as error:
            error.add_note(f"This was run {run}. Those before it in the list are told.")
            return error
    return None


class Block:
    """Runs that come as the rows of one array, for the user's own function in a study without a folder.

    Only there does the keeping of a run cost more than all else, and it is done for all of them at once.
    """

    @staticmethod
    def suits(observations: Any, ledger: Ledger, measurer: Measurer) -> bool:
        return (
            is_bare_array(observations)
            and observations.ndim > 1
            and len(observations) > 1
            and 0 < observations.nbytes <= measurer.keep_mb * 1e6
            and measurer.kind == "custom"
            and not ledger.is_durable
        )

    def __init__(self, rows: Array, ledger: Ledger, measurer: Measurer) -> None:
        self._ledger, self._measurer = ledger, measurer
        self._packed, self._digests = packed_rows(rows), digests_of_rows(rows)
        self._found: list[Any] = []
        self._error: Exception | None = None
        try:  # each is copied, since the function may fill the same object again
            for row in rows:
                self._found.append(copy.copy(measurer.observes(row)))  # type: ignore[operator]
        except Exception as error:
            self._error = error

    def results(self) -> Iterator[Result]:
        """What `Measurer.measure` gives or raises for each row."""
        for found, packed, digest in zip(self._found, self._packed, self._digests, strict=False):
            result = self._measurer.of_found(found, None, self._ledger.history.shape)
            result.kept, result.digest = Kept(packed), digest
            yield result
        if self._error:
            raise self._error

    def enter(self, runs: list[int]) -> bool:
        """As accepted runs. False, with nothing changed, unless all are new, good and of a fitting shape."""
        ledger, history = self._ledger, self._ledger.history
        if (
            self._error
            or history.guesses
            or len(set(runs)) < len(runs)
            or np.count_nonzero(history.library.status.take(runs))
        ):
            return False
        if (features := _stacked(self._found)) is None:
            return False
        if misfit((layout := numbered_layout(features.shape[1])).shape, history.shape):
            return False
        receipts = map(Receipt, self._digests, ledger.keep_all(self._packed))
        history.tell_alike(runs, receipts, layout_number(ledger, layout), features)
        return True


def _stacked(found: list[Any]) -> Array | None:
    """(runs, features), if all are finite arrays of one shape and one of the types that features have."""
    if set(map(type, found)) != {np.ndarray} or found[0].dtype not in (np.float32, np.float64):
        return None
    if list(map(FORM, found)).count(FORM(found[0])) < len(found):
        return None
    features = np.array(found).reshape(len(found), -1)
    return features if 0 < features.size == np.count_nonzero(np.isfinite(features)) else None
