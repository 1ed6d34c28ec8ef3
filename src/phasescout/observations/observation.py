"""What one run gave: its values, their times and their names."""

from dataclasses import dataclass, field, fields, replace
from math import ceil
from typing import Any

import numpy as np

from phasescout.base.arrays import Array, Arrays, nested, subgroup
from phasescout.observations.forms import Form, is_linked
from phasescout.observations.guess import Guess, guess_from
from phasescout.observations.rebuilding import rebuild

_ARRAYS = ("values", "times", "dense_times", "dense_values")


@dataclass(frozen=True, eq=False)
class Observation:
    """A model may return one to state its times, names or box outright; nothing in it is then guessed.

    `np.asarray` gives the values, with time first where the kind has a time.
    """

    values: Array
    times: Array | None = None
    """One for each row, never falling; None if only their order is known."""
    names: tuple[str, ...] | None = None
    """Of the channels, oscillators, values or coordinates (the last axis), the species, or the units."""
    time_unit: str = ""
    box: tuple[float, ...] | None = None
    """For particles in a periodic box, its length along each coordinate; infinite where there is no wall."""
    dimensions: int | None = None
    """For particles, how many coordinates are positions. One more is an angle."""
    species_axis: int | None = None
    """For fields, images and snapshots with several species, the axis of `values` that counts them."""
    units: int | None = None
    """For events, how many units were recorded, silent ones included."""
    span: tuple[float, float] | None = None
    """For events, when the recording began and ended, if that is known."""
    kind: str = ""
    """What the values were checked to be, by `as_observation`; "" until then."""
    notes: tuple[str, ...] = ()
    """What the user should know about how the run was read."""
    is_thinned: bool = False
    guess: Guess | None = field(default=None, repr=False)
    """For a table in which no name says whether a column holds the times."""
    dense_times: Array | None = field(default=None, repr=False)
    dense_values: Array | None = field(default=None, repr=False)
    """A solver's dense output at `dense_times`, which lie closer than its steps."""
    form: Form | None = field(default=None, repr=False)
    """How to rebuild what the model returned, if that was not an `Observation`."""
    extras: Arrays = field(default_factory=dict, repr=False)
    """The arrays of `form` that are no part of the values or times."""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        """A lone channel that came without an axis of its own is given back without one."""
        is_flat = self.form is not None and self.form.get("view") == "squeezed"
        return np.array(self.values[..., 0] if is_flat else self.values, dtype=dtype, copy=copy)

    def __getitem__(self, index: Any) -> Any:
        return np.asarray(self)[index]

    def __len__(self) -> int:
        return len(self.values)

    def __bool__(self) -> bool:
        """A run without events is an observation too."""
        return True

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.to_arrays()[0].values())

    def as_returned(self) -> Any:
        """A new copy of the array, dict, table, pair or solver's result that the model returned."""
        if self.form is None:
            return replace(self, values=np.array(self.values))
        return rebuild(self.form, self.values, self.times, self.extras)

    def to_arrays(self) -> tuple[Arrays, dict[str, Any]]:
        """Arrays of numbers, and data fit for JSON, from which `from_arrays` makes an exact copy."""
        given = {each.name: getattr(self, each.name) for each in fields(self) if each.name != "extras"}
        arrays = {name: np.asarray(array) for name in _ARRAYS if (array := given.pop(name)) is not None}
        if arrays["values"].dtype.kind == "U":
            given["words"] = arrays.pop("values").tolist()
        facts = {name: value for name, value in given.items() if value not in (None, "", ())}
        if self.box is not None:  # JSON has no infinity
            facts["box"] = [length if np.isfinite(length) else None for length in self.box]
        return arrays | nested("extras", self.extras), facts

    @classmethod
    def from_arrays(cls, arrays: Arrays, facts: dict[str, Any]) -> "Observation":
        given: dict[str, Any] = {name: arrays[name] for name in _ARRAYS if name in arrays}
        given |= {name: tuple(value) if isinstance(value, list) else value for name, value in facts.items()}
        if "values" not in given:
            given["values"] = np.array(given.pop("words", ""))
        given["guess"] = guess_from(facts.get("guess"))
        if "box" in given:
            given["box"] = tuple(np.inf if length is None else length for length in given["box"])
        return cls(**given, extras=subgroup(arrays, "extras"))

    def thinned(self, most_bytes: int) -> "Observation":
        """Itself if it fits; else a smaller copy marked `is_thinned`, with at least one row.

        Paths keep their end at full resolution, since skipping samples would alias them. Fields keep
        frames spread over the run. Vectors and images have no rows to spare, and stay whole.
        """
        if self.nbytes <= most_bytes or self.kind in ("vector", "image", "label") or self.values.ndim == 0:
            return self
        count = len(self.values)
        times = self.times
        if times is None and self.kind in ("field", "series", "phases", "particles", "particles3d"):
            times = np.arange(count)  # so that periods and durations keep their unit
        row_bytes = (self.values.nbytes + (0 if times is None else times.nbytes)) / max(count, 1)
        room = max(int(most_bytes // max(row_bytes, 1)), 1)
        if self.kind in ("field", "snapshots"):
            rows = np.arange(count - 1, -1, -max(ceil(count / room), 1))[::-1]
        else:
            rows = np.arange(max(count - room, 0), count)
        span = self.span
        if self.kind == "events" and span is not None and len(rows) < count:
            span = (float(self.values[rows[0], 0]), span[1])
        # Where the form no longer fits, the observation stands in for it, if it has values.
        stand_in = None if count or self.kind == "events" else {"type": "lost", "name": "very large result"}
        follows = self.form is not None and is_linked(self.form)
        return replace(
            self,
            values=self.values[rows],
            times=None if times is None else times[rows],
            span=span,
            is_thinned=True,
            dense_times=None,
            dense_values=None,
            form=self.form if follows else stand_in,
            extras={},
        )
