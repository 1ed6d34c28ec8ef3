"""Which runs can stand beside each other. They may differ in length, but not in their channels."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from phasescout.base.errors import InputError
from phasescout.observations.guess import Guess

if TYPE_CHECKING:
    from phasescout.observations.observation import Observation

QUORUM = 3
"""The first shape that this many runs share is the right one."""
MOST_NAMED = 12


class Shape(NamedTuple):
    """A part that is empty is unknown or free, and fits any other."""

    width: int = 0
    """The number of channels, values or species."""
    channels: tuple[str, ...] = ()
    returned: tuple[str, ...] = ()
    """The names of the features that the user's own function returned, sorted."""
    time_unit: str = ""
    is_named: bool = False
    """Whether the features carry the channels' names. The first run decides, so that all are named alike."""
    guess: Guess | None = None

    def joined(self, other: Shape) -> Shape:
        return Shape(
            self.width or other.width,
            self.channels or other.channels,
            self.returned or other.returned,
            self.time_unit or other.time_unit,
            self.is_named,
            self.guess or other.guess,
        )


def fitted(observation: Observation, usual: Shape | None, from_file: bool) -> tuple[Observation, Shape]:
    """The observation in the order, units and names of the study's other runs, if it can be; and its shape.

    Oscillators, particles and cells are no channels, and their number is free. A file's columns never are.
    """
    width = _width(observation)
    if (
        observation.kind == "series"
        and observation.values.dtype.kind == "c"
        and (usual and usual.width == 2 * width)
    ):  # as in a study of format 1, where a complex channel is two
        parts = observation.values.real, observation.values.imag
        observation = replace(observation, values=np.hstack(parts), names=None, guess=None)
        width = usual.width
    has_channels = bool(width) or (from_file and observation.kind != "events")
    if usual is not None and (observation.names or observation.time_unit):
        from phasescout.observations.matching import matched  # a bare loop has no use for tables

        with suppress(InputError):  # `misfit` says so
            observation = matched(observation, usual.channels if has_channels else None, usual.time_unit)
    channels = (observation.names or ()) if has_channels else ()
    shape = Shape(width, channels, (), observation.time_unit, bool(channels), observation.guess)
    if usual is None or _is_read_otherwise(shape, usual) or misfit(shape, usual):
        return observation, shape
    if width and usual.is_named != shape.is_named:
        observation = replace(observation, names=usual.channels if usual.is_named else None)
    return observation, shape._replace(is_named=usual.is_named)


def _width(observation: Observation) -> int:
    if observation.species_axis is not None:
        return observation.values.shape[observation.species_axis]
    return observation.values.shape[-1] if observation.kind in ("series", "vector") else 0


def misfit(shape: Shape, usual: Shape | None) -> str:
    """Why a run of this shape cannot stand beside the others, or "" if it can."""
    if usual is None or shape == usual or _is_read_otherwise(shape, usual):
        return ""
    if shape.channels and usual.channels and shape.channels != usual.channels:
        return (
            f"wrong shape: it has the columns {_listed(shape.channels)}, but the study's other measurements "
            f"have {_listed(usual.channels)}. Check the measurement, or name its columns alike"
        )
    if shape.width and usual.width and shape.width != usual.width:
        own = f"it has {shape.width} channels where the other runs have {usual.width}"
    elif not (shape.returned and usual.returned) or shape.returned == usual.returned:
        return ""
    elif len(shape.returned) != len(usual.returned):
        own = f"it gives {len(shape.returned)} features where the other runs give {len(usual.returned)}"
    else:
        own = f"it gives the features {_listed(shape.returned)}, and the other runs {_listed(usual.returned)}"
    return f"wrong shape: {own}. Runs may differ in length, but not in their channels"


def _is_read_otherwise(shape: Shape, usual: Shape) -> bool:
    """The same table with another column of times, which `clock_vote.py` is about to mend."""
    own, other = shape.guess, usual.guess
    return bool(own and other and own.columns == other.columns and own.taken != other.taken)


def elected(shapes: Iterable[Shape]) -> tuple[Shape | None, bool]:
    """The first shape that `QUORUM` runs fit, or else the commonest; and whether it has its quorum."""
    votes: Counter[Shape] = Counter()
    for shape in shapes:
        votes[first := next((each for each in votes if not misfit(shape, each)), shape)] += 1
        if votes[first] == QUORUM:
            return first, True
    return max(votes, key=votes.__getitem__, default=None), False


def _listed(names: tuple[str, ...]) -> str:
    return ", ".join(names[:MOST_NAMED]) + (", ..." if len(names) > MOST_NAMED else "")
