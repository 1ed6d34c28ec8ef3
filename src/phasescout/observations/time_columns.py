"""Telling a table's column of times from its channels. Left among them, it would look like a drift."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError

CLOCK = re.compile(r"(?i:time|timestamp|elapsed)([\W_].*)?|t( *[(\[/].*)?")
MAYBE_CLOCK = re.compile(
    r"((t|s|ms|seconds|step|sample|frame|index|n|zeit|temps|tiempo|tempo|tijd)([\W_].*)?)?"
    r"|.*[(\[] *([mµun]?s|sec|min|h) *[)\]]",
    re.IGNORECASE,
)
"""Such a column counts the rows only if it rises evenly: T may be a temperature."""


def without_clock(
    names: Sequence[str], values: Array, error: Callable[[int, str], InputError]
) -> tuple[list[str], Array]:
    """The channels' names, and their rows from first to last. `error` words a complaint about a row."""
    clocks = [column for column, name in enumerate(names) if _is_clock(name, values[:, column])]
    channels = [column for column in range(values.shape[1]) if column not in clocks]
    if not clocks or not channels:
        return list(names), values
    rows = _in_time(values[:, clocks[-1]], names[clocks[-1]], error)
    return [names[column] for column in channels], values[rows][:, channels]


def _is_clock(name: str, values: Array) -> bool:
    steps = np.diff(values)
    counts = len(steps) > 0 and steps.min() > 0 and steps.max() < 1.25 * steps.min()
    return bool(CLOCK.fullmatch(name) or (MAYBE_CLOCK.fullmatch(name) and counts))


def _in_time(times: Array, name: str, error: Callable[[int, str], InputError]) -> Array:
    """Features assume even steps, so a gap would look like a jump."""
    rows = np.argsort(times, kind="stable")
    steps = np.diff(times[rows])
    usual = np.median(steps) if len(steps) else 0.0
    if len(uneven := np.flatnonzero(~(np.abs(steps - usual) < 0.75 * usual))):
        raise error(
            int(rows[uneven[0] + 1]),
            f"{name} steps by {steps[uneven[0]]:g} where it usually steps by {usual:g}. Resample the "
            "measurement evenly, or delete that column to have the rows taken as evenly spaced.",
        )
    return rows
