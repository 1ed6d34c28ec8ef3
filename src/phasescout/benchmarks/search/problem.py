"""What the benchmark knows about a system."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module

from numpy.random import Generator

from phasescout.base.arrays import Array

Parameters = Mapping[str, float]


@dataclass(frozen=True)
class Problem:
    ranges: Mapping[str, tuple[float, float]]
    observes: str
    simulate: Callable[[Parameters, Generator], Array]
    phases: tuple[str, ...]
    label: Callable[[Parameters, Array], str]
    """The true phase of a run. A labeller may integrate for longer than the run that a search sees."""
    cells: Mapping[str, int] = field(default_factory=dict)
    """The cells of the system's table along each axis that matters. Without any, every run is simulated."""
    slow: bool = False
    """Whether the table keeps the observations too."""
    behaviour: Callable[[Array], int] | None = None
    """A finer partition than the phases, for counting effective behaviours."""


def problem(name: str) -> Problem:
    """Imported on demand, so that an edit to one system tabulates no other again."""
    return import_module(f"phasescout.benchmarks.search.problems.{name}").PROBLEM
