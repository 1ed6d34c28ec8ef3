"""Shared array types, and the one way to derive a random stream from a seed."""

import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Arrays = dict[str, Array]
Progress = Callable[[int, int], None]
"""Called with the amount of work done, and the amount in all."""


def stream(seed: int, *purpose: int | str) -> np.random.Generator:
    """A generator of its own for each purpose, so that no result depends on what was drawn before."""
    key = [zlib.crc32(part.encode()) if isinstance(part, str) else part for part in purpose]
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=key))


def nested(group: str, arrays: Arrays) -> Arrays:
    """Name the arrays `group/name`, which an HDF5 file stores as a group."""
    return {f"{group}/{name}": array for name, array in arrays.items()}


def subgroup(arrays: Arrays, group: str) -> Arrays:
    """Undo `nested`."""
    prefix = f"{group}/"
    return {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}


def bytes_of_rows(rows: Array) -> list[bytes]:
    """`row.tobytes()` for each row. The array must not be empty."""
    return np.frombuffer(rows.tobytes(), f"V{rows.nbytes // len(rows)}").tolist()
