"""A table in which a person has scored clusters or runs."""

import math
from collections.abc import Callable, Iterable

from phasescout.base.errors import InputError
from phasescout.tables.reading import Table

MOST_NAMED = 20
"""A message lists no more unscored rows than this."""


def read_scores(
    table: Table, column: str, thing: str, check: Callable[[int, int], None], required: Iterable[int] = ()
) -> dict[int, float]:
    """The score of each `thing`, by its number in `column` and in that order. The rows may be in any order.

    `check(row, number)` raises if a row names nothing that can be scored. Each of `required` needs a row.
    """
    given: dict[int, float] = {}
    blank = set(required)
    numbers, scores = table.integers(column).tolist(), table.numbers("score", blank=math.nan).tolist()
    for row, (number, score) in enumerate(zip(numbers, scores, strict=True)):
        check(row, number)
        if math.isnan(score):
            blank.add(number)
        elif not 0 <= score <= 1:
            raise table.error(row, f"the score is {score:g}. It is a probability: give a number from 0 to 1.")
        elif given.setdefault(number, score) != score:
            raise table.error(row, f"{thing} {number} has a second, different score. Keep one.")
    if unscored := sorted(blank - given.keys()):
        named = ", ".join(map(str, unscored[:MOST_NAMED])) + (" and more" if unscored[MOST_NAMED:] else "")
        raise InputError(f"{table.path} has no score for {thing} {named}. Give each one from 0 to 1.")
    require_some(given.values(), f"{table.path}: every")
    return dict(sorted(given.items()))


def require_some(scores: Iterable[float], every: str = "Every") -> None:
    if not any(scores):
        raise InputError(f"{every} score is 0, so no run would be accepted. Raise at least one.")
