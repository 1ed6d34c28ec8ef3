"""What one run shows of a column of times that nobody named, and what all the runs of a study make of it."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

TOO_SHORT, SHORT, LONG = range(3)
"""A run's weight. The longest runs that a study has decide, since their statistics seldom fail."""


class Guess(NamedTuple):
    """Columns count from 0, with the times among them. It is small, since runs that agree share one copy."""

    columns: tuple[str, ...]
    """Their names, or "" for each."""
    possible: tuple[int, ...] = ()
    """Those that could hold times in this run, since they do not fall."""
    likely: int | None = None
    """The one that rises like a clock in this run."""
    weight: int = TOO_SHORT
    is_rising: bool = False
    """Whether the first column keeps rising to the end, as an uneven clock would."""
    is_hinted: bool = False
    """Whether the likely column has a name that clocks often have."""
    taken: int | None = None
    """The one that was read as the times."""


def agreed_clock(guesses: Mapping[Guess, int], columns: tuple[str, ...]) -> int | None:
    """The column that falls in no run, and is like a clock in most. `guesses` counts the runs of each."""
    alike = {guess: runs for guess, runs in guesses.items() if guess.columns == columns}
    weight = max((guess.weight for guess in alike), default=TOO_SHORT)
    votes: Counter[int | None] = Counter()
    for guess, runs in alike.items():
        votes[guess.likely] += runs * (guess.weight == weight)
    for column, count in votes.items():
        if 2 * count > votes.total() and all(column in guess.possible for guess in alike):
            return column
    return None


def note_on(guesses: Mapping[Guess, int], columns: tuple[str, ...]) -> str:
    """Which reading was taken and how to choose the other, if these runs allow both; or else ""."""
    alike = [guess for guess in guesses if guess.columns == columns]
    clock = agreed_clock(guesses, columns)
    column = f"Column {columns[clock or 0]!r}" if any(columns) else f"Column {clock or 0}"
    if clock is None and all(guess.is_rising for guess in alike):
        return (
            f"{column} rises throughout, and was read as a channel that drifts. If it holds the times, call "
            'it "time", or return (times, values).'
        )
    if clock is None or any(guess.is_hinted and guess.likely == clock for guess in alike):
        return ""
    return (
        f"{column} rises like a clock, and was read as the times. If it is a channel that drifts, give "
        'the times as well: (times, values), a column called "time", or phasescout.Observation(values).'
    )


def own_note(guess: Guess | None) -> str:
    return "" if guess is None else note_on({guess: 1}, guess.columns)


def guess_from(parts: list | None) -> Guess | None:
    """As JSON gives it back."""
    return None if parts is None else Guess(tuple(parts[0]), tuple(parts[1]), *parts[2:])
