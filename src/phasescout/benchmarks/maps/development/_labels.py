"""How a truth stays silent where a finite run rounds a boundary."""

from collections.abc import Iterable


def agreed(labels: Iterable[str | None]) -> str | None:
    """The one label of a point's neighbours, or None if they differ."""
    first, *others = set(labels)
    return None if others else first
