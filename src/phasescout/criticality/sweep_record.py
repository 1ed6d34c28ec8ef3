"""What a sweep leaves behind, and its form as named arrays."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from phasescout.base.arrays import Array, Arrays, nested, subgroup
from phasescout.criticality.visits import Visits

MOST_UNITS_IN_A_HISTOGRAM = 16


@dataclass(frozen=True)
class Point:
    """The outcome at one β."""

    measures: dict[str, float]
    """`beta`, `path_entropy`, `local_heat_capacity` (Eq. 5), `distinct`, `unseen`, and the behaviour."""
    visits: Visits | None
    """None where a large network's states were too many to count."""


@dataclass(frozen=True)
class SweepRecord:
    points: tuple[Point, ...]
    sensors: int
    motors: int
    units: int

    @property
    def done(self) -> int:
        return len(self.points)

    @property
    def curves(self) -> Arrays:
        """Each measure against β."""
        return {name: self.curve(name) for name in self.points[0].measures}

    def curve(self, name: str) -> Array:
        return np.array([point.measures[name] for point in self.points])

    def arrays(self) -> Arrays:
        arrays = self.curves | nested("layout", {"sizes": np.array([self.sensors, self.motors, self.units])})
        counted = {k: point.visits for k, point in enumerate(self.points) if point.visits}
        if self.units <= MOST_UNITS_IN_A_HISTOGRAM:
            return arrays | {"state_counts": np.stack([visits.histogram() for visits in counted.values()])}
        for k, visits in counted.items():
            arrays |= nested(f"visits/{k}", {"states": visits.states, "counts": visits.counts})
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        sensors, motors, units = arrays["layout/sizes"].tolist()
        names = [name for name in arrays if "/" not in name and name != "state_counts"]

        def visits_at(k: int) -> Visits | None:
            if "state_counts" in arrays:
                return Visits.from_histogram(arrays["state_counts"][k])
            stored = subgroup(arrays, f"visits/{k}")
            return Visits(stored["states"], stored["counts"], units) if stored else None

        points = [
            Point({name: arrays[name][k].item() for name in names}, visits_at(k))
            for k in range(len(arrays["beta"]))
        ]
        return cls(tuple(points), sensors, motors, units)
