"""What to show of each kind of observation."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from phasescout.atlas.aliasing import is_part, picture_places, places_shown, times_shown
from phasescout.atlas.previews import NOTHING, Preview, Style, finite, quantised, spread
from phasescout.atlas.wording import clipped
from phasescout.base.arrays import Array
from phasescout.observations.fields import as_species, middle_slice, species_names
from phasescout.observations.kinds import GRIDS
from phasescout.observations.observation import Observation
from phasescout.observations.particles import headings
from phasescout.observations.times import on_even_steps

TRACE_SAMPLES = 400
TRACE_CHANNELS = 6
PICTURE_SIDE = 64
MOST_POINTS = 400
MOST_DOTS = 1500
MOST_EXACT_BARS = 24
TALLEST_BAR = 10
"""Of a long vector, no bar is more times as tall as most are, or it would flatten them."""
LONGEST_NAME = 40
DOTS_IN_A_ROW = 50
"""More events of one unit than this would merge into a line."""


def preview(observation: Observation) -> Array:
    """About 4 kB at most, as a 1-D array of bytes that `Preview.unpack` reads.

    A user's own features may take anything; what holds no array of numbers has an empty preview.
    """
    values = observation.values
    if observation.kind == "events":
        return _events(observation).pack()
    if values.dtype.kind not in "biufc" or values.size == 0:
        return NOTHING.pack()
    if observation.kind == "vector" or values.ndim == 0:
        return _bars(observation).pack()
    if observation.dimensions:
        return _particles(observation).pack()
    if observation.kind in GRIDS:
        return _grid(observation).pack()
    if values.ndim > 2:
        return _picture(values[-1], "").pack()
    return _paths(observation).pack()


def _short(names: tuple[str, ...] | None) -> list[str]:
    return [clipped(name, LONGEST_NAME) for name in names or ()]


def _time_label(observation: Observation) -> str:
    unit = observation.time_unit[:LONGEST_NAME]
    return f"time ({unit})" if unit else "time"


def timed(shown: Preview, even: Observation) -> Preview:
    """With samples turned into the user's times."""
    if even.times is None or len(even.times) < 2:
        return shown
    return replace(
        shown,
        first=float(even.times[int(shown.first)]),
        step=shown.step * float(even.times[1] - even.times[0]),
        labels=shown.labels | {"time": _time_label(even)},
    )


def _bars(observation: Observation) -> Preview:
    values = observation.values.real.ravel()
    if len(values) > MOST_EXACT_BARS:
        shown = finite(values[:MOST_POINTS])
        limit = TALLEST_BAR * float(np.quantile(np.abs(shown), 0.9, method="lower")) or np.inf
        notes = [f"the first {len(shown)} of {len(values):,} entries"] * (len(shown) < len(values))
        notes += [f"bars are cut off at ±{limit:.2g}"] * bool(np.abs(shown).max() > limit)
        return quantised(Style.BARS, shown.clip(-limit, limit)[:, None], note="; ".join(notes))
    return quantised(Style.BARS, values[None], names=_short(observation.names))


def _paths(observation: Observation) -> Preview:
    is_sound = observation.times is not None and np.isfinite(observation.values).all()
    even = on_even_steps(observation) if is_sound else replace(observation, times=None)
    series = even.values.real.reshape(len(even), -1)
    if observation.kind == "phases":
        return timed(_over_time(Style.PHASES, series), even)
    if series.shape[1] > TRACE_CHANNELS:
        return timed(_over_time(Style.SPACE_TIME, series, across="channel"), even)
    names = _short(observation.names)
    if even.values.dtype.kind == "c":
        names = [f"Re {name}" for name in names or [f"channel {at}" for at in range(series.shape[1])]]
    return timed(_over_time(Style.TRACE, series, names=names), even)


def _grid(observation: Observation) -> Preview:
    """The first species: over time if its grid is a line, and else as it ends."""
    name = clipped(species_names(observation)[0], LONGEST_NAME)
    name = f"Re {name}".strip() if observation.values.dtype.kind == "c" else name
    frames = as_species(observation)[:, 0]
    if frames.ndim > 2:
        return _picture(frames[-1], name)
    if observation.kind == "image":
        return _over_time(Style.TRACE, frames.real.T, time="place", names=[name or "value"])
    if observation.kind == "snapshots":
        some = finite(frames[:PICTURE_SIDE].real)
        places = places_shown(some, 1, PICTURE_SIDE)
        part = is_part(places, some.shape[1])
        return quantised(Style.SPACE_TIME, some[:, places], time="snapshot", colour=name, part=part)
    even = on_even_steps(observation)
    return timed(_over_time(Style.SPACE_TIME, as_species(even)[:, 0].real, colour=name), even)


def _picture(frame: Array, name: str) -> Preview:
    frame = middle_slice(frame)
    has_states = frame.dtype.kind in "biu" and np.ptp(frame.astype(float)) < PICTURE_SIDE
    values = finite(frame.real)
    shown, part = picture_places(values, PICTURE_SIDE)
    return quantised(Style.PICTURE, values[shown], colour=name, states=bool(has_states), part=part)


def _particles(observation: Observation) -> Preview:
    values, names = observation.values, _short(observation.names)
    if observation.dimensions == 1:
        places = values[-PICTURE_SIDE:, spread(values.shape[1], MOST_DOTS // PICTURE_SIDE), 0]
        times = np.arange(len(values)) if observation.times is None else observation.times
        dots = np.column_stack([np.repeat(times[-PICTURE_SIDE:], places.shape[1]), places.ravel()])
        along = "sample" if observation.times is None else _time_label(observation)
        return quantised(Style.DOTS, dots[::-1], names=[along, (names or ["x"])[0]])
    return particle_frames(observation, [len(values) - 1])


def particle_frames(observation: Observation, times: Sequence[int]) -> Preview:
    """The particles at each of these times, one frame below another."""
    values, depth = observation.values, observation.dimensions == 3
    some = spread(values.shape[1], MOST_POINTS)
    shown = finite(np.concatenate([values[time, some, :3] for time in times]))
    if not depth:
        shown[:, 2:] %= 2 * np.pi  # an angle that has wound up over many turns would outgrow a byte
    steps = (headings(replace(observation, values=values[max(time - 1, 0) :][:2])) for time in times)
    moves = [each[some] for each in steps if each is not None]
    if headed := len(moves) == len(times):
        shown = np.column_stack([shown, np.concatenate(moves)])
    return quantised(Style.PARTICLES, shown, names=_short(observation.names)[:3], depth=depth, headed=headed)


def _events(observation: Observation) -> Preview:
    """The last events of some units, newest first, so that thinning keeps the end."""
    units = spread(observation.units or 1, PICTURE_SIDE)
    dots = observation.values[np.isin(observation.values[:, 1], units)][::-1]
    dots = dots[: min(MOST_DOTS, DOTS_IN_A_ROW * len(units))]
    names = [_time_label(observation), "unit"]
    if not len(dots):
        return Preview(
            Style.DOTS, np.empty((0, 2), np.uint8), np.zeros(2), np.ones(2), labels={"names": names}
        )
    rows = _short(observation.names) if len(units) <= TRACE_CHANNELS else []
    return quantised(Style.DOTS, dots, names=names, rows=rows)


def _over_time(style: Style, series: Array, **labels: Any) -> Preview:
    """As much of the run's end as can be drawn without aliasing."""
    samples = TRACE_SAMPLES if style is Style.TRACE else PICTURE_SIDE
    late = finite(series[-PICTURE_SIDE:])
    columns = places_shown(np.exp(1j * late) if style is Style.PHASES else late, 1, PICTURE_SIDE)
    labels["part"] = is_part(columns, series.shape[1])

    def read(times: Array) -> Array:
        values = finite(series[times][:, columns])
        if style is Style.PHASES:
            return np.angle(np.exp(1j * (values / 2 - values[:, :1] / 2)) ** 2)
        return values

    smooth = (lambda times: np.sin(read(times))) if style is Style.PHASES else read
    times, step = times_shown(smooth, len(series), samples)
    return replace(quantised(style, read(times), **labels), first=int(times[0]), step=step)
