"""The parameter space. Strategies see only the unit cube; axes turn its points into parameters."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np

from phasescout.base.arrays import Array, stream
from phasescout.base.errors import InputError
from phasescout.space.axes import Axis, Choice, Fixed, Integer, Linear, as_axis, value_count
from phasescout.space.constraints import Constraint, as_test
from phasescout.space.thin import settled_walkers, swept

MOST_DIMENSIONS = 1000
MOST_CHOICES = 5000
"""Over all parameters. To the finder, each choice that was run is a direction of its own."""
DRAWS_IN_BOX = 2000
FEWEST_HITS = 20
"""A domain in which fewer of `DRAWS_IN_BOX` points fall is thin, and is walked through instead."""
MOST_PROBES = 200_000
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
    return value_count(axis) if isinstance(axis, Choice | Integer) else 0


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

    @cached_property
    def cells(self) -> Array:
        """For each knob, its number of whole numbers or choices; 0 if it is continuous."""
        return np.array([_cells(axis) for axis in self.axes.values()])

    @property
    def choices(self) -> list[int]:
        """For each knob, its number of choices; 0 if it has an order."""
        return [len(axis.values) if isinstance(axis, Choice) else 0 for axis in self.axes.values()]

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

    def decode_all(self, points: Array) -> list[dict[str, Any]]:
        """`decode` for each of (count, dimensions) points."""
        if self._linear_ends is None or len(points) < 2:
            return [self.decode(point) for point in points]
        low, high, width = self._linear_ends
        rows = np.minimum(low + points * width, high).tolist()
        varying = list(map(dict, map(zip, repeat(self.names), rows)))
        return [each | self.fixed for each in varying] if self.fixed else varying

    @cached_property
    def _linear_ends(self) -> tuple[Array, Array, Array] | None:
        """The low ends, the high ends and the widths; None unless every axis is linear."""
        ends = [(axis.low, axis.high) for axis in self.axes.values() if isinstance(axis, Linear)]
        if len(ends) < self.dimensions:
            return None
        low, high = np.array(ends).T.copy()
        return low, high, high - low

    def columns(self, points: Array) -> dict[str, list[Any]]:
        """The values of each varying parameter at (runs, dimensions) points."""
        units = zip(self.axes.items(), points.T.tolist(), strict=True)
        return {name: [axis.decode(unit) for unit in column] for (name, axis), column in units}

    def encode(self, parameters: Mapping[str, Any]) -> Array:
        """The point of these parameters, which must lie in the ranges. Other entries are ignored."""
        point = []
        for name, axis in self.axes.items():
            try:
                if name not in parameters:
                    raise InputError(f"it is missing. Give a value for each of {', '.join(self.axes)}.")
                point.append(axis.encode(parameters[name]))
            except InputError:
                with naming(name):  # only now, since it costs more than a value does
                    raise
        return np.array(point)

    def snap(self, points: Array) -> Array:
        """The same parameters, with whole numbers and choices at the centres of their cells."""
        cells = self.cells
        centres = (np.minimum(np.floor(points * cells), cells - 1) + 0.5) / np.maximum(cells, 1)
        return np.where(cells > 0, centres, points)

    def allows(self, point: Array) -> bool:
        return self._test is None or self._test(self.decode(point))

    def allowed(self, points: Array) -> Array:
        """Whether the constraint allows each of (count, dimensions) points."""
        if self._test is None:
            return np.ones(len(points), bool)
        return np.fromiter(map(self.allows, points), bool, len(points))

    def draw(self, rng: np.random.Generator, low: Array | float = 0.0, high: Array | float = 1.0) -> Array:
        """One allowed point, uniform in a box inside the unit cube, or in the cube if the box has no room."""
        if np.any(high - low < 1) or self._walkers is None:
            for _ in range(DRAWS_IN_BOX):
                point = low + (high - low) * rng.random(self.dimensions)
                if self.allows(point):
                    return point
        # A box can lie wholly outside the constraint, as around an imported measurement.
        return self.sample(1, rng)[0]

    def sample(self, count: int, rng: np.random.Generator) -> Array:
        """`count` allowed points, uniform in the unit cube."""
        if self._test is None:
            return rng.random((count, self.dimensions))
        if self._walkers is None:
            return np.array([self.draw(rng) for _ in range(count)]).reshape(count, self.dimensions)
        points, batches = rng.permutation(self._walkers)[:count], [np.empty((0, self.dimensions))]
        while sum(map(len, batches)) < count:
            for _ in range(self.dimensions + 2):
                points = swept(points, self._walkers, self.allowed, rng)
            batches.append(points)
        return np.concatenate(batches)[:count]

    def even(self, count: int, rng: np.random.Generator) -> Array:
        """Allowed points that are spread more evenly than by chance, and so is each leading part of them.

        `count` is a power of 2. Under a constraint there may be fewer, since each costs a call of it.
        """
        from scipy.stats import qmc  # slow to import, and most uses of a space do without

        if self._walkers is not None:
            return self.snap(self.sample(count // 4, rng))
        sequence, points = qmc.Sobol(self.dimensions, rng=rng), np.empty((0, self.dimensions))
        while len(points) < count / 2 and sequence.num_generated < MOST_PROBES:
            batch = self.snap(sequence.random(count))
            points = np.concatenate([points, batch[self.allowed(batch)]])
        return points

    @cached_property
    def _walkers(self) -> Array | None:
        """Of a thin domain. They have their own stream, so no draw depends on which one came first."""
        rng = stream(0, "walkers")
        if (
            self._test is None
            or self.allowed(rng.random((DRAWS_IN_BOX, self.dimensions))).sum() >= FEWEST_HITS
        ):
            return None
        return settled_walkers(self.allowed, self.dimensions, rng)
