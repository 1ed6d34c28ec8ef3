"""What the benchmark of maps knows about a system."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class System:
    ranges: Mapping[str, Any]
    observes: str
    simulate: Callable[..., Any]
    """What a user would pass to `explore`: it takes the parameters by keyword, and `rng` if it needs one."""
    truth: Callable[..., str | None]
    """The true phase at the parameters, given by keyword. None is undecided, and left out of the score."""
    source: str
    """Where the diagram comes from."""
    noisy: bool
    """Whether noise drives the dynamics or blurs the measurement. A random start alone is not noise."""
