"""What becomes of one run, and the digests by which two results are told apart."""

import hashlib
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from phasescout.base.arrays import Array, bytes_of_rows
from phasescout.strategies.library import numbered
from phasescout.study.events import Layout
from phasescout.study.keeping import NOTHING, Kept
from phasescout.study.shapes import Shape

LONGEST_REASON = 500
DIGEST_LETTERS = 16
WIDEST = dict.fromkeys("biuf", np.dtype(float)) | {"c": np.dtype(complex)}


@dataclass
class Result:
    """One run's features, or else the reason why it failed."""

    features: Array | None = None
    layout: Layout | None = None
    """None if no feature map was asked."""
    reason: str = ""
    digest: str = ""
    kept: Kept = NOTHING


def failure(reason: str, layout: Layout | None = None, digest: str = "", kept: Kept = NOTHING) -> Result:
    """The reason is made fit to store and to show on one line."""
    printable = "".join(letter if letter.isprintable() else " " for letter in reason[: 4 * LONGEST_REASON])
    return Result(None, layout, " ".join(printable.split())[:LONGEST_REASON] or "failed", digest, kept)


def from_features(features: Array) -> Result:
    """For a run that was measured elsewhere."""
    return Result(features, numbered_layout(len(features)), digest=digest_of(features))


@cache
def numbered_layout(size: int) -> Layout:
    return Layout("", numbered(size), Shape(returned=tuple(sorted(numbered(size)))))


def digest_of(*arrays: Array) -> str:
    """Of the numbers, whatever their type and layout in memory."""
    digest = hashlib.sha256()
    for values in arrays:
        plain = _widened(values)
        digest.update(_squeezed(plain.shape))
        digest.update(plain.tobytes())
    return digest.hexdigest()[:DIGEST_LETTERS]


def digests_of_rows(rows: Array) -> list[str]:
    """`digest_of` each row."""
    shape = _squeezed(rows.shape[1:])
    return [hashlib.sha256(shape + row).hexdigest()[:DIGEST_LETTERS] for row in bytes_of_rows(_widened(rows))]


def _widened(values: Array) -> Array:
    return values.astype(WIDEST.get(values.dtype.kind, values.dtype), copy=False)


@lru_cache
def _squeezed(shape: tuple[int, ...]) -> bytes:
    return str(tuple(size for size in shape if size != 1)).encode()
