"""A glimpse of one run, small enough to keep for every run: one byte for each value shown."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from math import ceil, isqrt
from typing import Any

import numpy as np

from phasescout.base.arrays import Array

TRACE_SAMPLES = 400
TRACE_CHANNELS = 6
PICTURE_SIDE = 64
MOST_POINTS = 400
MOST_EXACT_BARS = 24
LEVELS = 255
GOLDEN = (5**0.5 - 1) / 2


class Style(IntEnum):
    NOTHING = 0
    TRACE = 1  # (time, channel)
    BARS = 2  # (entry, 1), or (1, entry) for a few, which `low` then holds exactly
    PARTICLES = 3  # (particle, [x, y] or [x, y, third coordinate])
    PICTURE = 4  # (row, column)
    SPACE_TIME = 5  # (time, place)
    PHASES = 6  # (time, oscillator), in radians from the first oscillator

    @property
    def is_picture(self) -> bool:
        return self >= Style.PICTURE


@dataclass(frozen=True)
class Preview:
    style: Style
    levels: Array
    """(rows, columns) bytes, from 0 at `low` to `LEVELS` at `high`."""
    low: Array
    high: Array
    """One value for a picture, and otherwise one for each column."""
    first: int = 0
    step: float = 1
    """Where rows are times: row i shows the observation's sample `first + i * step`."""

    @property
    def values(self) -> Array:
        share = self.levels / LEVELS
        return self.low * (1 - share) + self.high * share

    def pack(self) -> Array:
        header = np.array(
            [self.style, *self.levels.shape, self.first, self.step, *self.low, *self.high], "<f8"
        )
        return np.concatenate([header.view(np.uint8), self.levels.ravel()])

    @classmethod
    def unpack(cls, packed: Array) -> "Preview":
        packed = np.ascontiguousarray(packed, np.uint8)
        style, rows, columns, first, step = packed[:40].view("<f8").tolist()
        start = len(packed) - int(rows * columns)
        low, high = packed[40:start].view("<f8").reshape(2, -1)
        return cls(
            Style(int(style)), packed[start:].reshape(int(rows), int(columns)), low, high, int(first), step
        )

    def thinned(self, most_values: int) -> "Preview":
        """The same with at most about `most_values` values. A trace keeps its end, at full resolution."""
        rows, columns = self.levels.shape
        if rows * columns <= most_values:
            return self
        if self.style.is_picture:
            side = isqrt(most_values)
            levels = self.levels[np.ix_(_spread(rows, side), _spread(columns, side))]
            return replace(self, levels=levels, step=self.step * (rows - 1) / max(len(levels) - 1, 1))
        kept = most_values // columns
        if self.style is Style.TRACE:
            return replace(
                self, levels=self.levels[-kept:], first=int(self.first + (rows - kept) * self.step)
            )
        return replace(self, levels=self.levels[:kept])


NOTHING = Preview(Style.NOTHING, np.empty((0, 0), np.uint8), np.empty(0), np.empty(0))


def preview(observation: Any, kind: str) -> Array:
    """At most 4.2 kB, as a 1-D array of bytes that `Preview.unpack` reads. `kind` is the feature map's.

    A user's own feature map may take anything; what is not an array of numbers has an empty preview.
    """
    try:
        values = np.asarray(observation)
    except (TypeError, ValueError, RuntimeError):
        return NOTHING.pack()
    if values.dtype.kind not in "biufc" or values.size == 0:
        return NOTHING.pack()
    return _glimpse(np.atleast_1d(values), kind).pack()


def _glimpse(values: Array, kind: str) -> Preview:
    if values.dtype.kind == "c":
        values = np.angle(values) if kind == "phases" else values.real
    if kind == "vector":
        shape = (1, -1) if values.size <= MOST_EXACT_BARS else (-1, 1)
        return _quantised(Style.BARS, values.reshape(shape)[:MOST_POINTS])
    if kind == "particles" and values.ndim == 3 and values.shape[2] > 1:
        return _quantised(Style.PARTICLES, values[-1, _spread(values.shape[1], MOST_POINTS), :3])
    if kind == "image" and values.ndim > 1:
        return _picture(values if values.ndim == 2 else values[..., :3].mean(axis=-1))
    if kind in ("field", "custom") and values.ndim > 2:
        return _picture(values[-1])
    series = values.reshape(len(values), -1)
    if kind == "phases":
        return _over_time(Style.PHASES, series)
    if kind == "field" or series.shape[1] > TRACE_CHANNELS:
        return _over_time(Style.SPACE_TIME, series)
    return _over_time(Style.TRACE, series)


def _picture(frame: Array) -> Preview:
    # Of several species or layers, the first: they lie along the shortest axis.
    while frame.ndim > 2:
        frame = frame.take(0, axis=int(np.argmin(frame.shape)))
    rows, columns = (_spread(size, PICTURE_SIDE) for size in frame.shape)
    return _quantised(Style.PICTURE, frame[np.ix_(rows, columns)])


def _over_time(style: Style, series: Array) -> Preview:
    """As much of the run's end as can be drawn without aliasing."""
    samples = TRACE_SAMPLES if style is Style.TRACE else PICTURE_SIDE
    columns = _spread(series.shape[1], PICTURE_SIDE)

    def read(times: Array) -> Array:
        values = _finite(series[times][:, columns])
        if style is Style.PHASES:
            return np.angle(np.exp(1j * (values / 2 - values[:, :1] / 2)) ** 2)
        return values

    step = ceil(len(series) / samples)
    while True:
        times = np.arange(len(series) - 1, max(len(series) - 1 - step * samples, -1), -step)[::-1]
        if step == 1 or _is_resolved((lambda t: np.sin(read(t))) if style is Style.PHASES else read, times):
            return replace(_quantised(style, read(times)), first=int(times[0]), step=step)
        step //= 2


def _is_resolved(read: Callable[[Array], Array], times: Array) -> bool:
    """Whether straight lines between the later of these times pass near the samples that they skip."""
    step, starts = times[1] - times[0], times[len(times) // 2 : -1]
    # Uneven offsets, with which no period can keep in step.
    offsets = 1 + (np.arange(len(starts)) * GOLDEN % 1 * (step - 1)).astype(int)
    shown, skipped = read(times), read(starts + offsets)
    size = np.abs(np.vstack([shown, skipped])).max(axis=0) + np.finfo(float).tiny
    shown, skipped = shown / size, skipped / size
    late, along = shown[len(times) // 2 :], (offsets / step)[:, None]
    miss = np.abs(late[:-1] * (1 - along) + late[1:] * along - skipped).max(axis=0)
    before, after = (read(starts + offsets + shift) / size for shift in (-1, 1))
    noise = np.abs((before + after) / 2 - skipped).max(axis=0)
    swing = np.ptp(shown, axis=0)
    return bool(np.all(miss <= 0.035 * swing + np.where(noise < 0.2 * swing, 1.5 * noise, 0) + 1e-6))


def _quantised(style: Style, values: Array) -> Preview:
    values = _finite(values)
    axis = None if style.is_picture else 0
    low, high = np.atleast_1d(values.min(axis), values.max(axis))
    # Halves, so that the span of the largest floats does not overflow.
    span = np.maximum(high / 2 - low / 2, np.finfo(float).tiny)
    return Preview(style, np.rint((values / 2 - low / 2) / span * LEVELS).astype(np.uint8), low, high)


def _finite(values: Array) -> Array:
    values = values.astype(float)
    return np.where(np.isfinite(values), values, 0.0)


def _spread(size: int, most: int) -> Array:
    """At most `most` evenly spread indices, the first and the last among them."""
    return np.arange(size) if size <= most else np.rint(np.linspace(0, size - 1, most)).astype(int)
