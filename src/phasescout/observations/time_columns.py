"""Telling a column of times from the channels by what it holds. Left among them, it would be a drift."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.observations.clocks import is_round, ticks_of
from phasescout.observations.foreign import plain_array
from phasescout.observations.observation import Observation

CLOCK = re.compile(r"(?i:times?|timestamp|elapsed)([\W_].*)?|[Tt]ime[A-Z][a-z]*|ts?( *[(\[/].*|_[mµun]?s)?")
MAYBE_CLOCK = re.compile(
    r"(t|s|ms|seconds?|steps?|ticks?|sample|frame|index|n|days?|years?|generation|iteration"
    r"|zeit|temps|tiempo|tempo|tijd)([\W_].*)?|.*[(\[] *([mµμun]?s|sec|min|h) *[)\]]|(unnamed: \d+)?",
    re.IGNORECASE,
)
"""Such a column is a clock only if it rises: T may be a temperature."""
UNIT = re.compile(
    r".*[(\[] *([^\W\d_]{1,12}) *[)\]]|.*(?:[_/ ]|[Tt]ime)((?i:[mµμun]?s|sec|seconds|min|h|days?))"
)
LEAST_ROWS = 8
"""Fewer values rise too easily by chance."""
FIRST_STEPS, STEP_GROWTH = 6, 9
"""An adaptive solver starts with a tiny step, and grows it about tenfold at a time. No smooth path does."""


def is_clock_name(name: str) -> bool:
    return bool(CLOCK.fullmatch(name.strip()))


def unit_in(name: str) -> str:
    """The "ms" of "Time (ms)", "t_ms" or "TimeMs"."""
    found = UNIT.fullmatch(name.strip())
    return (found[1] or found[2].lower()) if found else ""


def as_times(stamps: Any) -> tuple[Array, str]:
    """Numbers and their unit. Dates and durations become seconds, or days if they are whole days apart."""
    if getattr(getattr(stamps, "dtype", None), "tz", None) is not None:
        stamps = np.array(stamps, "datetime64[ns]")
    times = plain_array(stamps)
    if times.dtype.kind == "O" and times.size and hasattr(times.flat[0], "year"):
        times = times.astype("datetime64[us]")
    if times.dtype.kind in "mM":
        seconds = (times - times.flat[0] if times.dtype.kind == "M" and times.size else times).astype(
            "m8[ns]"
        )
        seconds = seconds / np.timedelta64(1, "s")
        days = seconds / 86_400
        return (days, "days") if np.array_equal(days, np.rint(days)) else (seconds, "s")
    if times.dtype.kind not in "iuf":
        raise InputError(f"The times are {times.dtype}. Give real numbers, dates or durations.")
    return np.array(times), ""


def split_times(values: Array, names: Sequence[str] | None = None, kind: str = "series") -> Observation:
    """A table's channels and times, with a note wherever a column could as well be read the other way.

    Rows are put in order of time. Of several clocks, such as a count and a time, the last named like a
    time is taken, or else the last.
    """
    labels = tuple(names) if names else None
    if values.ndim != 2 or values.shape[1] < 2 or not len(values):
        return Observation(values, names=labels)
    called = labels or ("",) * values.shape[1]
    rises = np.all(values[1:].real >= values[:-1].real, axis=0) & (values[-1].real > values[0].real)
    named = [
        at
        for at, name in enumerate(called)
        if is_clock_name(name) and (rises[at] or _is_orderly(values[:, at]))
    ]
    rising = [at for at in np.flatnonzero(rises).tolist() if at not in named and not values[:, at].imag.any()]
    hinted = [at for at in rising if labels and MAYBE_CLOCK.fullmatch(labels[at])]
    likely = [at for at in hinted if _is_clock_like(values, at, True)]
    clocks = named + [at for at in likely if not named or ticks_of(values[:, at].real) is not None]
    notes: tuple[str, ...] = ()
    if not clocks and len(values) >= LEAST_ROWS:
        ends = [at for at in rising if labels or at in (0, 1, values.shape[1] - 1)]
        ends = [at for at in ends if kind != "phases" or (at == 0 and not _keeps_pace(values))]
        clocks = [at for at in ends if _is_clock_like(values, at, at == 0 and kind == "series")][:1]
        if clocks or (0 in rising and kind == "series" and np.all(np.diff(values[:, 0].real) > 0)):
            notes = (_note(labels, (clocks or [0])[0], bool(clocks)),)
    if not clocks or len(clocks) == values.shape[1]:
        return Observation(values, names=labels, notes=notes)
    clock = (named or clocks)[-1]
    channels = [at for at in range(values.shape[1]) if at not in clocks]
    rows = slice(None) if rises[clock] else np.argsort(values[:, clock].real, kind="stable")
    return Observation(
        np.ascontiguousarray(values[rows][:, channels]),
        values[rows, clock].real.copy(),
        labels and tuple(labels[at] for at in channels),
        unit_in(called[clock]),
        notes=notes,
    )


def _note(names: tuple[str, ...] | None, at: int, is_clock: bool) -> str:
    column = f"Column {names[at]!r}" if names else f"Column {at}"
    if is_clock:
        return (
            f"{column} rises like a clock, and was read as the times. If it is a channel that drifts, give "
            'the times as well: (times, values), a column called "time", or phasescout.Observation(values).'
        )
    return (
        f"{column} rises throughout, and was read as a channel that drifts. If it holds the times, call it "
        '"time", or return (times, values).'
    )


def _keeps_pace(phases: Array) -> bool:
    """Whether the first column turns about as fast as the others, as a free or locked oscillator does."""
    gains = (phases[-1] - phases[0]).real
    return bool(0.9 * gains[1:].min() <= gains[0] <= 1.1 * gains[1:].max())


def _is_orderly(column: Array) -> bool:
    """Whether a column that is named like a clock runs like one, forwards, backwards or shuffled."""
    steps = np.diff(column.real.astype(float))
    if not len(steps):
        return True
    is_monotonic = max(np.mean(steps >= 0), np.mean(steps <= 0)) > 0.95 and bool(steps.any())
    in_order = np.sort(column.real)
    return is_monotonic or (bool(np.diff(in_order).all()) and ticks_of(in_order) is not None)


def _is_clock_like(values: Array, at: int, is_expected: bool) -> bool:
    """For a column that never falls. Where no clock `is_expected`, it must also count in round numbers."""
    column = values[:, at].real
    if len(column) < 3 or not np.isfinite(column).all():
        return is_expected and len(column) == 2
    steps = np.diff(column.astype(float))
    if (ticks := ticks_of(column)) is not None:
        step = column.dtype.type((float(column[-1]) - float(column[0])) / ticks[-1])
        return is_expected or is_round(step) or (is_round(column[0]) and is_round(column[-1]))
    if np.mean(steps > 0) < 0.9 or np.array_equal(column, np.rint(column)):
        return False  # a count of things that have happened
    others = np.delete(values, at, axis=1)
    if is_expected and np.array_equal(others, np.rint(others)) and steps.all():
        return True  # the times at which things were counted
    settles = np.median(steps[-5:]) < 1e-4 * steps.mean()
    has_set_end = is_round(column[-1]) and not settles and not is_round(column[len(column) // 2 :][:-1][:9])
    first = steps[:FIRST_STEPS]
    starts_warily = bool(np.any((first[1:] > STEP_GROWTH * first[:-1]) & (first[:-1] > 0)))
    if is_round(column[0]) and (has_set_end or (is_expected and starts_warily and not settles)):
        return True
    # The waits between random events scatter as widely as they are long, each unlike the one before.
    ratios = np.abs(np.diff(steps)) / (steps[1:] + steps[:-1] + np.finfo(float).tiny)
    return is_expected and bool(0.35 < np.median(ratios) < 0.65) and _has_no_memory(steps)


def _has_no_memory(steps: Array) -> bool:
    """Whether a step's being longer than the last says nothing of the one after next."""
    longer = np.sign(np.diff(steps))
    return abs(float(np.mean(longer[2:] * longer[:-2]))) < 0.1 + 3 / np.sqrt(len(steps))
