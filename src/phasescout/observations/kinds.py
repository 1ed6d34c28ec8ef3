"""The kinds of observation, and the one check of each kind's shape. Feature maps rely on these shapes."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.observations.fields import LEAST_CELLS, short_axes
from phasescout.observations.observation import Observation
from phasescout.observations.particles import detect_box

SHAPES = {
    "series": "(time,) or (time, channel)",
    "phases": "(time, oscillator)",
    "particles": "(time, particle, coordinate)",
    "particles3d": "(time, particle, 3 or 4)",
    "field": "(time, x), (time, y, x) or (time, z, y, x)",
    "snapshots": "(snapshot, x), (snapshot, y, x) or (snapshot, z, y, x)",
    "image": "(x,), (y, x) or (y, x, colour)",
    "events": "(event,), or an array of times for each unit",
    "vector": "(values,)",
    "label": "()",
}
PATHS = ("series", "phases")
GRIDS = ("field", "snapshots", "image")
TIMED = (*PATHS, "particles", "particles3d", "field")

FEW_TIMES = {"series": 16, "phases": 4}
"""With fewer rows than this no motion can be read, so many more columns than rows are probably the times."""
WIDE = 4
SMOOTHER = 10
"""An array this many times wider than long, and as much smoother across than down, lies on its side."""
ROUNDING = 1e-14
"""By this share, a restarted solver's first time may fall short of its last."""
POSITIONS = ("x", "y", "z")


def conform(observation: Observation, kind: str) -> Observation:
    """In the kind's shape and marked as of that kind; or else `InputError`."""
    if observation.values.size == 0 and kind != "events":
        raise _misfit(observation, kind)
    observation = _CHECKS[kind](observation, kind)
    count = observation.values.shape[-1 if observation.species_axis is None else observation.species_axis]
    count = (1 if observation.species_axis is None else count) if kind in GRIDS else count
    if observation.names is not None and len(observation.names) != count:
        raise InputError(
            f"wrong shape: there are {len(observation.names)} names where values of shape "
            f"{observation.values.shape} need {count}."
        )
    return replace(observation, kind=kind, times=checked_times(observation) if kind in TIMED else None)


def refuse_transposed(values: Array, kind: str) -> None:
    """For a bare array. Wide data is legitimate, so its width alone decides only if it has few rows."""
    if kind not in PATHS or values.ndim != 2 or not values.size:
        return
    rows, columns = values.shape
    is_short = rows < FEW_TIMES[kind] and columns >= max(FEW_TIMES["series"], WIDE * rows)
    if is_short or (rows > 1 and columns >= SMOOTHER * rows and _is_smooth_across(values, kind)):
        raise InputError(
            f"wrong shape: the observation has shape {values.shape}, which looks transposed. Put time first, "
            "with `.T`. If time is first, return (times, values) or phasescout.Observation(values)."
        )


def _is_smooth_across(values: Array, kind: str) -> bool:
    """Whether each row is a smooth path of its own, unlike the next row."""
    with np.errstate(all="ignore"):
        paths = np.exp(1j * values) if kind == "phases" else values * 1.0
        across, down = (np.abs(np.diff(paths, axis=axis)).mean() for axis in (1, 0))
        swing = np.std(paths, axis=1).mean()
        # Synchronised oscillators' rows are all alike.
        may_be_alike = kind == "phases" and len(values) < FEW_TIMES["series"]
        return bool(
            SMOOTHER * across < 3 * swing and (may_be_alike or down > max(swing / 2, SMOOTHER * across))
        )


def _misfit(observation: Observation, kind: str, remedy: str = "") -> InputError:
    remedy = remedy or "Change what the model returns, or choose another `observes`."
    return InputError(
        f'observes="{kind}" needs shape {SHAPES[kind]}, but the observation has shape '
        f"{observation.values.shape}. {remedy}"
    )


def _require_real(observation: Observation, kind: str) -> None:
    if observation.values.dtype.kind == "c":
        raise InputError(
            f'observes="{kind}" needs real numbers. Return the modulus, the angle or the real part.'
        )


def checked_times(observation: Observation) -> Array | None:
    times, rows = observation.times, len(np.atleast_1d(observation.values))
    if times is None:
        return None
    if times.shape != (rows,):
        raise InputError(
            f"wrong shape: the times have shape {times.shape}, but the values have {rows} rows. "
            "Give one time for each row."
        )
    if not np.isfinite(times).all():
        raise InputError("The times hold NaN or infinity. Leave those rows out.")
    clock = times.astype(float)
    if len(back := np.flatnonzero(np.diff(clock) < -ROUNDING * np.abs(clock[1:]))):
        raise InputError(
            f"The times fall from {times[back[0]]:g} to {times[back[0] + 1]:g} at row {back[0] + 1}. "
            "Put the rows in order of time. A pair is read as (times, values); return two channels as "
            "np.c_[x, y]."
        )
    if rows > 1 and times[0] == times[-1]:
        raise InputError(f"Every time is {times[0]:g}. Give the times more digits, or leave them out.")
    return times


def _series(observation: Observation, kind: str) -> Observation:
    values = observation.values
    if values.ndim not in (1, 2):
        remedy = 'For a number, use observes="vector".' if values.ndim == 0 else ""
        raise _misfit(observation, kind, remedy)
    return replace(observation, values=values.reshape(len(values), -1))


def _phases(observation: Observation, kind: str) -> Observation:
    _require_real(observation, kind)
    if observation.values.ndim != 2:
        raise _misfit(observation, kind)
    if observation.values.shape[1] < 2:
        raise _misfit(observation, kind, 'Give at least two oscillators, or use observes="series".')
    return observation


def _vector(observation: Observation, kind: str) -> Observation:
    _require_real(observation, kind)
    if observation.values.ndim > 1:
        raise _misfit(observation, kind)
    return replace(observation, values=np.atleast_1d(observation.values))


def _particles(observation: Observation, kind: str) -> Observation:
    _require_real(observation, kind)
    values, names = observation.values, observation.names
    if values.ndim != 3:
        raise _misfit(observation, kind)
    lettered = [name.lower() for name in names or ()]
    axes = [lettered.index(letter) for letter in POSITIONS if letter in lettered]
    if names and axes and len(names) == values.shape[2]:
        order = axes + [at for at in range(len(names)) if at not in axes]
        values, names = values[..., order], tuple(names[at] for at in order)
    blocks = sum(name.startswith(lettered[0].partition("[")[0] + "[") for name in lettered)
    unnamed = 3 if kind == "particles3d" or values.shape[2] == 4 else min(values.shape[2], 2)
    dimensions = observation.dimensions or len(axes) or blocks or unnamed
    if dimensions not in (1, 2, 3) or values.shape[2] - dimensions not in (0, 1):
        raise _misfit(
            observation, kind, "Put the coordinates last: x, y, perhaps z, and perhaps an angle in radians."
        )
    if values.shape[1] < 3:
        raise _misfit(observation, kind, 'Give at least three particles, or use observes="series".')
    box = observation.box
    if box is None:
        box = detect_box(values[..., :dimensions])
    elif len(box) not in (1, dimensions) or not all(length > 0 for length in box):
        raise InputError(f"The box is {box}. Give one positive length, or one for each of {dimensions} axes.")
    box = box and box * (dimensions // len(box))
    return replace(observation, values=values, names=names, dimensions=dimensions, box=box)


def _grid(observation: Observation, kind: str) -> Observation:
    values, axis = observation.values, observation.species_axis
    first = 0 if kind == "image" else 1
    if axis is None:
        short = short_axes(values.shape, first)
        named = [
            at for at in (values.ndim - 1, first) if values.shape[at:][:1] == (len(observation.names or ()),)
        ]
        axis = (short or named)[-1] if (short or named) and values.ndim > first + 1 else None
    elif not first <= axis % max(values.ndim, 1) < values.ndim or abs(axis) > values.ndim - (axis >= 0):
        raise _misfit(observation, kind, f"Its species cannot lie along axis {axis}.")
    axis = None if axis is None else axis % values.ndim
    grid = [size for at, size in enumerate(values.shape) if at >= first and at != axis]
    if not 1 <= len(grid) <= 3:
        raise _misfit(observation, kind)
    if min(grid) < LEAST_CELLS:
        remedy = (
            f'A grid needs at least {LEAST_CELLS} cells a side. For a few channels, use observes="series".'
        )
        raise _misfit(observation, kind, remedy)
    return replace(observation, species_axis=axis)


_CHECKS: dict[str, Callable[[Observation, str], Observation]] = {
    "series": _series,
    "phases": _phases,
    "vector": _vector,
    **dict.fromkeys(("particles", "particles3d"), _particles),
    **dict.fromkeys(GRIDS, _grid),
}
