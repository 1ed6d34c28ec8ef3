"""A table's dates and times of day, as the time since its first row."""

import re
import warnings

import numpy as np
import pandas as pd

from phasescout.base.arrays import Array
from phasescout.observations.time_columns import as_times
from phasescout.tables.reading import Table

DAY = np.timedelta64(1, "D")


def elapsed(table: Table, columns: list[int]) -> tuple[Array, str]:
    """The times and their unit. The date and the time of day may stand in two columns."""
    stamps = table.dates(columns[0])
    times, unit = as_times(_parsed(table, columns) if stamps is None else stamps)
    steps = np.diff(times)
    if steps.min(initial=0) < 0 < steps.max(initial=0):
        raise table.error(
            int(np.argmax(steps < 0)) + 1,
            "the clock goes back, as when summer time ends. Put the rows in order, or stamp them in UTC.",
        )
    return times, unit


def _parsed(table: Table, columns: list[int]) -> Array:
    dates = [column for column in columns if not re.match(r"\s*\d+:", table.cells(column)[0])]
    hours = [column for column in columns if column not in dates]
    cells = table.cells((dates or hours)[0])
    if dates and hours and ":" not in cells[0]:
        cells = [f"{date} {hour}" for date, hour in zip(cells, table.cells(hours[0]), strict=True)]
    if "," in cells[0] or cells[0] != cells[0].strip():
        cells = [re.sub(r",(?=\d)", ".", cell).strip() for cell in cells]
    readings = _dates(cells) if dates else [_times_of_day(cells)]
    whole = [stamps for stamps in readings if not np.isnat(stamps).any()]
    if not whole:
        row = max(int(np.isnat(stamps).argmax()) for stamps in readings)
        raise table.error(
            row, f"{cells[row]!r} is not a time like those above it. Write 2026-03-01T10:00:00."
        )
    for row in np.flatnonzero(whole[0] - whole[0][0] != whole[-1] - whole[-1][0]).tolist():
        raise table.error(row, f"{cells[row]!r} could have its day or its month first. Write 2026-03-01.")
    return whole[0]


def _dates(cells: list[str]) -> list[Array]:
    """Each way to read them. Only slashes and hyphens leave the order of day and month open."""
    if re.match(r"\d{4}-", cells[0]):
        options: list[dict] = [{"format": "ISO8601"}]
    else:
        orders = [False] if re.match(r"\d{4}", cells[0]) else [True] if "." in cells[0][:3] else [True, False]
        options = [{"dayfirst": order} for order in orders]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # that the other order fits better
        parsed = [pd.to_datetime(cells, utc=True, errors="coerce", **each) for each in options]
    return [stamps.tz_localize(None).to_numpy() for stamps in parsed]


def _times_of_day(cells: list[str]) -> Array:
    if cells[0].endswith("M"):
        stamps = _dates([f"2000/01/01 {cell}" for cell in cells])[0]
        since = stamps - stamps[0]
    else:
        # With a fraction, 01:02.5 is minutes and seconds, as a spreadsheet shows them.
        whole = "{}" if cells[0].count(":") == 2 else "00:{}" if "." in cells[0] else "{}:00"
        since = pd.to_timedelta([whole.format(cell) for cell in cells], errors="coerce").to_numpy()
    midnights = np.cumsum(np.diff(since, prepend=since[0]) < -np.timedelta64(12, "h"))
    return since - since[0] + midnights * DAY
