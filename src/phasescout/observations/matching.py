"""Setting a measurement beside a study's earlier ones: its channels in their order, and in their units."""

import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from phasescout.base.errors import InputError
from phasescout.observations.forms import WHOLE, describe
from phasescout.observations.intake import ReadingWarning
from phasescout.observations.observation import Observation
from phasescout.observations.units import factor, split_name
from phasescout.tables.layout import header_key


def matched(observation: Observation, names: Sequence[str] | None, time_unit: str = "") -> Observation:
    """`names` and `time_unit` are the study's. Where either side has none, nothing changes."""
    fitted = _with_channels(_in_time_unit(observation, time_unit), names)
    if names is not None and (note := note_on_units(observation, names)):
        warnings.warn(note, ReadingWarning, stacklevel=1)
    if fitted is observation or observation.form in (None, WHOLE):
        return fitted
    # The form says where a model's own object lies in the values, which have now moved.
    form, extras = describe(observation.as_returned(), fitted.values, fitted.times)
    return replace(fitted, form=form, extras=extras)


def note_on_units(observation: Observation, names: Sequence[str]) -> str:
    """Empty unless just one side states a unit. `names` are the study's, and empty if its runs gave none."""
    if observation.kind == "events" or tuple(names) == observation.names:
        return ""
    own, usual = _units(observation.names or ()), _units(names)
    if bool(own) == bool(usual):
        return ""
    sides = (
        f"This measurement is in {own}, and the study's others state no unit"
        if own
        else f"This measurement states no unit, and the study's others are in {usual}"
    )
    return (
        f"{sides}, so nothing was converted. Check that all have one scale: "
        "a .wav file, for one, holds shares of full scale."
    )


def _units(names: Sequence[str]) -> str:
    return ", ".join(dict.fromkeys(unit for _, unit in map(split_name, names) if unit))


def _in_time_unit(observation: Observation, time_unit: str) -> Observation:
    scale = factor(observation.time_unit, time_unit) if observation.time_unit and time_unit else None
    if scale is None or observation.time_unit == time_unit:
        return observation
    if observation.kind == "events":
        span = observation.span and (observation.span[0] * scale, observation.span[1] * scale)
        return replace(observation, values=observation.values * [scale, 1], span=span, time_unit=time_unit)
    times = None if observation.times is None else observation.times * scale
    return replace(observation, times=times, time_unit=time_unit)


def _with_channels(observation: Observation, names: Sequence[str] | None) -> Observation:
    own = observation.names
    if not names or own is None or tuple(names) == own or observation.kind == "events":
        return observation
    order = _order(own, names)
    units = [(split_name(own[at])[1], split_name(name)[1]) for at, name in zip(order, names, strict=False)]
    factors = [factor(unit, wanted) if unit and wanted else 1.0 for unit, wanted in units]
    if not order or None in factors:
        raise InputError(
            f"it has the columns {', '.join(own)}, but the study's other measurements have "
            f"{', '.join(names)}. Check the file, or name its columns alike."
        )
    axis = -1 if observation.species_axis is None else observation.species_axis
    values = np.moveaxis(observation.values, axis, -1)[..., order]
    values = values if set(factors) == {1.0} else values * np.array(factors)
    return replace(observation, values=np.moveaxis(values, -1, axis), names=tuple(names))


def _order(own: Sequence[str], names: Sequence[str]) -> list[int]:
    """Where each name is among its own: exactly, or else whatever the case, or else whatever the unit."""
    for key in (str, header_key, lambda name: header_key(split_name(name)[0])):
        keys, wanted = [key(name) for name in own], [key(name) for name in names]
        if keys == wanted:
            return list(range(len(keys)))
        if sorted(keys) == sorted(wanted) and len(set(keys)) == len(keys):
            return [keys.index(name) for name in wanted]
    return []
