"""Counting failures by their cause."""

import re
from collections.abc import Mapping

VARIES = "…"
NUMBER = re.compile(rf"0x[0-9a-fA-F]+|-?\b\d+(?:\.\d+)?(?:[eE][-+]?\d+)?\b|{VARIES}")
"""The mark counts as one, so that all reasons of one cause have equally many."""


def cause(reason: str) -> str:
    """Reasons that differ only in their numbers have one cause."""
    return NUMBER.sub(VARIES, reason)


def by_cause(reasons: Mapping[int, str]) -> list[tuple[str, list[int]]]:
    """Each cause with its runs, the commonest first. It keeps each number that all its runs share."""
    alike: dict[str, list[int]] = {}
    for run in sorted(reasons):
        alike.setdefault(cause(reasons[run]), []).append(run)
    groups = [(_in_common({reasons[run] for run in runs}), runs) for runs in alike.values()]
    return sorted(groups, key=lambda group: -len(group[1]))


def _in_common(reasons: set[str]) -> str:
    places = zip(*map(NUMBER.findall, reasons), strict=True)
    shown = (numbers[0] if len(set(numbers)) == 1 else VARIES for numbers in places)
    return NUMBER.sub(lambda _: next(shown), min(reasons))
