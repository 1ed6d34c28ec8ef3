"""Plain data with arrays in it, as bytes: one line of JSON, and then the arrays' own bytes. No pickle."""

import json
from typing import Any

import numpy as np

ARRAY = "@array"
"""In the JSON, {"@array": [dtype, shape, offset]} stands for an array."""


def pack(data: Any) -> bytes:
    """Tuples come back as lists."""
    parts: list[bytes] = []
    size = 0

    def placed(item: Any) -> Any:
        nonlocal size
        array = np.asarray(item)
        if array.dtype.hasobject:
            raise TypeError(f"A {type(item).__name__} is neither plain data nor an array of numbers.")
        parts.append(array.tobytes())
        size += array.nbytes
        return {ARRAY: (array.dtype.str, array.shape, size - array.nbytes)}

    line = json.dumps(data, default=placed, separators=(",", ":"), check_circular=False)
    return b"".join([line.encode(), b"\n", *parts])


def unpack(packed: bytes) -> Any:
    start = packed.index(b"\n") + 1

    def restored(entries: dict[str, Any]) -> Any:
        if ARRAY not in entries:
            return entries
        dtype, shape, offset = entries[ARRAY]
        return np.ndarray(shape, dtype, packed, start + offset).copy()

    return json.loads(packed[:start], object_hook=restored)
