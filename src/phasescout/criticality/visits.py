"""How often each state was seen, in memory that grows with the sample and not with 2**units.

A state is packed into 64-bit words: bit k is set when unit k is +1.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError

MOST_UNSEEN = 0.05
"""States count as too many once those never seen hold more of the probability than this."""


class TooManyStates(InputError):
    """The sample is too small for its states to be counted without bias."""


@dataclass(frozen=True)
class Visits:
    states: Array
    """(distinct states, words)"""
    counts: Array
    units: int

    @classmethod
    def from_histogram(cls, histogram: Array) -> Self:
        """From the counts of all 2**units states."""
        seen = np.flatnonzero(histogram > 0)
        return cls(seen.astype(np.uint64)[:, None], histogram[seen], len(histogram).bit_length() - 1)

    def histogram(self) -> Array:
        counts = np.zeros(2**self.units, dtype=np.int64)
        counts[self.states[:, 0]] = self.counts
        return counts

    @property
    def probabilities(self) -> Array:
        return self.counts / self.counts.sum()

    @property
    def unseen(self) -> float:
        """Good and Turing's estimate of the probability of all the states that were never seen."""
        return float(np.count_nonzero(self.counts == 1) / self.counts.sum())


def require_countable(unseen: float) -> None:
    if unseen > MOST_UNSEEN:
        raise TooManyStates(
            f"Too many states to count: {unseen:.0%} of the steps were in a state seen only once. "
            "Use more steps or fewer units."
        )


def words_for(units: int) -> int:
    return max(1, -(-units // 64))


def pack(active: Array) -> Array:
    """(time, units) booleans to (time, words)."""
    octets = np.zeros((len(active), 8 * words_for(active.shape[1])), dtype=np.uint8)
    filled = np.packbits(active, axis=1, bitorder="little")
    octets[:, : filled.shape[1]] = filled
    return octets.view("<u8")


def unpack(states: Array, units: int) -> Array:
    return np.unpackbits(states.view(np.uint8), axis=1, count=units, bitorder="little").astype(bool)


def distinct(states: Array) -> tuple[Array, Array]:
    """The different rows, and each row's place among them. `np.unique(axis=0)` is far slower."""
    order = np.argsort(states[:, 0]) if states.shape[1] == 1 else np.lexsort(states.T)
    ordered = states[order]
    is_first = np.append(True, (ordered[1:] != ordered[:-1]).any(axis=1))
    labels = np.empty(len(states), dtype=np.int64)
    labels[order] = np.cumsum(is_first) - 1
    return ordered[is_first], labels


def tally(states: Array, units: int) -> Visits:
    seen, labels = distinct(states)
    return Visits(seen, np.bincount(labels), units)


def merged(first: Visits, *others: Visits) -> Visits:
    if not others:
        return first
    seen, labels = distinct(np.concatenate([part.states for part in (first, *others)]))
    counts = np.bincount(labels, weights=np.concatenate([part.counts for part in (first, *others)]))
    return Visits(seen, counts.astype(np.int64), first.units)
