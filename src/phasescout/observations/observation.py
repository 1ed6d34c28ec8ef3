"""What one run gave: its values, their times and their names."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from phasescout.base.arrays import Array


@dataclass(frozen=True, eq=False)
class Observation:
    """`np.asarray` gives the values, with time first where the kind has a time."""

    values: Array
    times: Array | None = None
    """One for each row, rising; None if only their order is known."""
    names: tuple[str, ...] | None = None
    """One for each entry along the last axis."""
    time_unit: str = ""
    box: tuple[float, ...] | None = None
    """For particles in a periodic box, its length along each coordinate."""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.values, dtype=dtype, copy=copy)
