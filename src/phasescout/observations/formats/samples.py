"""From a file's columns to channels and times, without the samples that an instrument lost."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.observations.formats.settings import with_stated_times
from phasescout.observations.kinds import PATHS, SHAPES
from phasescout.observations.observation import Observation
from phasescout.observations.time_columns import split_times
from phasescout.observations.units import symbol

OVERLOAD = 9.9e37
"""What SCPI instruments write for a reading out of range. For no reading at all, they write 9.91e37."""
MOST_LOST = 0.1
"""Overloads cut off the peaks, so a larger share of them would change the signal's shape."""


def timed_columns(
    values: Array, names: Sequence[str], settings: Mapping[str, str], kind: str, path: Path
) -> Observation:
    found = split_times(values, names if any(names) else None, kind if kind in SHAPES else "series")
    if kind not in SHAPES and found.notes:  # The user's own features expect the columns where they were.
        found = Observation(values, names=tuple(names))
    read = found if found.times is None else _without_copies_of_times(found)
    read = with_stated_times(replace(read, time_unit=symbol(read.time_unit)), settings)
    read = without_overloads(read, path)
    # Only the table as it stands in the file can be read the other way.
    is_open = kind in SHAPES and read.values is found.values and read.times is found.times
    channels = read.names if kind in PATHS or kind not in SHAPES else None
    return replace(read, names=channels, guess=found.guess if is_open else None)


def without_overloads(observation: Observation, path: Path) -> Observation:
    values = observation.values
    if values.dtype.kind != "f" or values.itemsize < 4 or values.ndim not in (1, 2) or not values.size:
        return observation
    if not max(values.max(), -values.min()) > OVERLOAD / 2:
        return observation
    is_lost = np.isclose(np.abs(values), OVERLOAD, rtol=0.002).reshape(len(values), -1).any(axis=1)
    if not is_lost.any():
        return observation
    tally = f"{np.count_nonzero(is_lost)} of {len(values)} samples"
    if is_lost.mean() > MOST_LOST:
        raise InputError(
            f"{path}: {tally} are overloads. Measure again with a wider range, or mark the run as failed."
        )
    times = np.arange(len(values)) if observation.times is None else observation.times
    note = f"Overloads were left out as lost: {tally}."
    return replace(
        observation, values=values[~is_lost], times=times[~is_lost], notes=(*observation.notes, note)
    )


def _without_copies_of_times(found: Observation) -> Observation:
    """Some scopes write the times again beside each channel."""
    assert found.times is not None
    ends = np.flatnonzero(found.values[-1] == found.times[-1])
    copies = [at for at in ends if np.array_equal(found.values[:, at], found.times)]
    kept = [at for at in range(found.values.shape[1]) if at not in copies]
    if not copies or not kept:
        return found
    return replace(
        found, values=found.values[:, kept], names=found.names and tuple(found.names[at] for at in kept)
    )
