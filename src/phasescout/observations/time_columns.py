"""Telling a column of times from the channels by what it holds. Left among them, it would be a drift."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.observations.clocks import is_round, ticks_of
from phasescout.observations.foreign import plain_array
from phasescout.observations.forms import describe
from phasescout.observations.guess import LONG, SHORT, TOO_SHORT, Guess, own_note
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
SURE_ROWS = 64
"""With fewer rows, the statistics by which uneven times are known often fail."""
STALLS = 0.25
"""A column whose last steps are below this share of its mean step is coming to rest, which no clock does."""
MOSTLY = 0.95
"""The share of a clock's steps that go one way, even if some rows are out of order."""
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
    """A table's channels and times. Where no name says which holds the times, the result has a `guess`.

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
        for at, name in enumerate(labels or ())
        if is_clock_name(name) and (rises[at] or _is_orderly(values[:, at]))
    ]
    rising = [at for at in np.flatnonzero(rises).tolist() if at not in named and not values[:, at].imag.any()]
    hinted = [at for at in rising if labels and MAYBE_CLOCK.fullmatch(labels[at])]
    clocks = named or [at for at in hinted if _is_clock_like(values, at, True)][-1:]
    counts = [at for at in hinted if at not in clocks and ticks_of(values[:, at].real) is not None]
    if len(clocks) + len(counts) == values.shape[1]:
        return Observation(values, names=labels)
    if clocks and (spare := clocks[:-1] + counts):
        kept = [at for at in range(values.shape[1]) if at not in spare]
        values, called, clocks = values[:, kept], tuple(called[at] for at in kept), [kept.index(clocks[-1])]
    table = Observation(values, names=labels and called)
    if named:
        return _with_times_from(table, clocks[0], called[clocks[0]])
    guess = _guess(values, called, kind, clocks[0] if clocks else None)
    found = table if guess.taken is None else _with_times_from(table, guess.taken, called[guess.taken])
    return replace(found, guess=guess, notes=tuple(filter(None, [own_note(guess)])))


def with_clock(observation: Observation, column: int | None) -> Observation:
    """An observation that has a `guess`, with its times from this column of its table, or from none."""
    guess = observation.guess
    if guess is None or guess.taken == column:
        return observation
    values, names = observation.values, observation.names and guess.columns
    if guess.taken is not None:
        before, after = values[:, : guess.taken], values[:, guess.taken :]
        values = np.column_stack([before, np.asarray(observation.times), after])
    found = replace(observation, values=values, times=None, names=names, time_unit="")
    if column is not None:
        found = _with_times_from(found, column, guess.columns[column])
    if observation.form is not None:  # it says where the model's own object lies in the values
        form, extras = describe(observation.as_returned(), found.values, found.times)
        found = replace(found, form=form, extras=extras)
    notes = tuple(note for note in observation.notes if note != own_note(guess))
    return replace(found, guess=guess._replace(taken=column), notes=notes)


def _with_times_from(table: Observation, column: int, name: str) -> Observation:
    times = table.values[:, column].real
    rows = slice(None) if np.all(times[1:] >= times[:-1]) else np.argsort(times, kind="stable")
    return replace(
        table,
        values=np.ascontiguousarray(np.delete(table.values[rows], column, axis=1)),
        times=times[rows].copy(),
        names=table.names and table.names[:column] + table.names[column + 1 :],
        time_unit=unit_in(name),
    )


def _guess(values: Array, names: tuple[str, ...], kind: str, hinted: int | None) -> Guess:
    rows, width = values.shape
    places = range(width) if any(names) else sorted({0, 1, width - 1})
    if kind == "phases":  # two columns are two oscillators
        places = sorted({*([0] if width > 2 else []), *([] if hinted is None else [hinted])})
    possible = tuple(at for at in places if _could_be_times(values[:, at]))
    if rows < LEAST_ROWS and hinted is None:
        return Guess(names, possible)
    likely = hinted
    if hinted is None and not (kind == "phases" and _keeps_pace(values)):
        rising = (at for at in possible if np.all(values[1:, at].real >= values[:-1, at].real))
        likely = next((at for at in rising if _is_clock_like(values, at, at == 0 and kind == "series")), None)
    is_rising = 0 in possible and kind == "series" and _keeps_rising(values[:, 0].real.astype(float))
    weight = LONG if rows >= SURE_ROWS else SHORT if rows >= LEAST_ROWS else TOO_SHORT
    return Guess(names, possible, likely, weight, is_rising, hinted is not None, likely)


def _keeps_rising(column: Array) -> bool:
    """A channel that relaxes slows at every late step, or has all but stopped."""
    steps = np.diff(column)
    late = steps[-len(steps) // 4 :]
    return bool(np.all(steps > 0) and late.mean() > STALLS * steps.mean() and np.any(late[1:] >= late[:-1]))


def _could_be_times(column: Array) -> bool:
    """It never falls, or it is an even clock with a few rows out of order."""
    if column.dtype.kind == "c" and column.imag.any():
        return False
    column = column.real
    falls = np.count_nonzero(column[1:] < column[:-1])
    if not falls:
        return len(column) == 1 or bool(column[-1] > column[0])
    return bool(falls < (1 - MOSTLY) * len(column) and column[-1] > column[0]) and _ticks_in_order(column)


def _ticks_in_order(column: Array) -> bool:
    in_order = np.sort(column.real)
    return bool(np.diff(in_order).all()) and ticks_of(in_order) is not None


def _keeps_pace(phases: Array) -> bool:
    """Whether the first column turns about as fast as the others, as a free or locked oscillator does."""
    gains = (phases[-1] - phases[0]).real
    return bool(0.9 * gains[1:].min() <= gains[0] <= 1.1 * gains[1:].max())


def _is_orderly(column: Array) -> bool:
    """Whether a column that is named like a clock runs like one, forwards, backwards or shuffled."""
    steps = np.diff(column.real.astype(float))
    if not len(steps):
        return True
    is_monotonic = max(np.mean(steps >= 0), np.mean(steps <= 0)) > MOSTLY and bool(steps.any())
    return is_monotonic or _ticks_in_order(column)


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
