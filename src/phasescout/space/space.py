"""The parameter space. Strategies see only the unit cube; axes turn its points into parameters."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.space.axes import Axis, Choice, Fixed, Integer, as_axis
from phasescout.space.constraints import Constraint, as_test

MOST_DIMENSIONS = 1000
MOST_CHOICES = 5000
"""Over all parameters. To an atlas each choice is a direction, and its memory grows as their square."""
DRAWS_IN_BOX = 2000
MOST_DRAWS = 100_000
RESERVED = ("id", "status", "reason", "phase", "rng")
"""The other columns of an atlas's runs, and the argument that receives a model's generator."""


@contextmanager
def naming(parameter: str) -> Iterator[None]:
    """Say which parameter an axis's complaint is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"Parameter {parameter}: {error}") from None


def _cells(axis: Axis) -> int:
    if isinstance(axis, Choice):
        return len(axis.values)
    return axis.high - axis.low + 1 if isinstance(axis, Integer) else 0


class Space:
    def __init__(self, ranges: Mapping[str, Any], constraint: Constraint | None = None) -> None:
        if not isinstance(ranges, Mapping):
            raise InputError(f'The ranges must be a dict such as {{"K": (0, 2)}}, not {ranges!r}.')
        self.axes: dict[str, Axis] = {}
        self.fixed: dict[str, Any] = {}
        for name, given in ranges.items():
            with naming(name):
                if not isinstance(name, str) or not name.strip() or name in RESERVED:
                    raise InputError(f"a name must be text other than {', '.join(RESERVED)}. Rename it.")
                axis = as_axis(given)
            if isinstance(axis, Fixed):
                self.fixed[name] = axis.value
            else:
                self.axes[name] = axis
        if self.fixed and not self.axes:
            values = ", ".join(f"{name} is fixed at {value!r}" for name, value in self.fixed.items())
            raise InputError(f"No parameter varies: {values}. Give a range (low, high); as text, low:high.")
        if not 1 <= self.dimensions <= MOST_DIMENSIONS:
            raise InputError(
                f"{self.dimensions} parameters vary. Give 1 to {MOST_DIMENSIONS} of them a range (low, high)."
            )
        self.constraint = constraint
        self._test = None if constraint is None else as_test(constraint, list(ranges))

    @property
    def names(self) -> list[str]:
        """The parameters that vary, in the order of a point's coordinates."""
        return list(self.axes)

    @property
    def dimensions(self) -> int:
        return len(self.axes)

    def check_choices(self) -> None:
        """For a new study. One that is stored opens whatever it holds."""
        counts = {name: len(axis.values) for name, axis in self.axes.items() if isinstance(axis, Choice)}
        if sum(counts.values()) > MOST_CHOICES:
            name = max(counts, key=counts.__getitem__)
            raise InputError(
                f"Parameter {name}: it has {counts[name]:,} choices, and all parameters together may have "
                f'{MOST_CHOICES:,}. Give a range, or (0, {counts[name] - 1}, "int") and let the model look '
                "the value up."
            )

    def decode(self, point: Array) -> dict[str, Any]:
        """All the parameters at a point, the fixed ones too."""
        units = zip(self.axes.items(), point.tolist(), strict=True)
        return {name: axis.decode(unit) for (name, axis), unit in units} | self.fixed

    def columns(self, points: Array) -> dict[str, list[Any]]:
        """The values of each varying parameter at (runs, dimensions) points."""
        units = zip(self.axes.items(), points.T.tolist(), strict=True)
        return {name: [axis.decode(unit) for unit in column] for (name, axis), column in units}

    def encode(self, parameters: Mapping[str, Any]) -> Array:
        """The point of these parameters, which must lie in the ranges. Other entries are ignored."""
        point = []
        for name, axis in self.axes.items():
            with naming(name):
                if name not in parameters:
                    raise InputError(f"it is missing. Give a value for each of {', '.join(self.axes)}.")
                point.append(axis.encode(parameters[name]))
        return np.array(point)

    def snap(self, points: Array) -> Array:
        """The same parameters, with whole numbers and choices at the centres of their cells."""
        cells = np.array([_cells(axis) for axis in self.axes.values()])
        centres = (np.minimum(np.floor(points * cells), cells - 1) + 0.5) / np.maximum(cells, 1)
        return np.where(cells > 0, centres, points)

    def allows(self, point: Array) -> bool:
        return self._test is None or self._test(self.decode(point))

    def draw(self, rng: np.random.Generator, low: Array | float = 0.0, high: Array | float = 1.0) -> Array:
        """One allowed point, uniform in a box inside the unit cube, or in the cube if the box has no room."""
        # A box can lie wholly outside the constraint, as around an imported measurement.
        for start, width, draws in ((low, high - low, DRAWS_IN_BOX), (0.0, 1.0, MOST_DRAWS)):
            for _ in range(draws):
                point = start + width * rng.random(self.dimensions)
                if self.allows(point):
                    return point
        raise InputError(
            f"The constraint refused {MOST_DRAWS:,} points in a row. Loosen it, or narrow the ranges."
        )

    def sample(self, count: int, rng: np.random.Generator) -> Array:
        """`count` allowed points, uniform in the unit cube."""
        if self._test is None:
            return rng.random((count, self.dimensions))
        return np.array([self.draw(rng) for _ in range(count)]).reshape(count, self.dimensions)
