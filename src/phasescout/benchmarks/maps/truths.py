"""A system's true map, computed once and kept in a file."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.overlap import probe_points, probes
from phasescout.benchmarks.maps.system import System
from phasescout.space.space import Space
from phasescout.store import hdf5

KIND = "true map"


@dataclass(frozen=True)
class TrueMap:
    knobs: list[str]
    points: Array
    """(probes, knobs), in the unit cube."""
    phases: list[str | None]


def true_map(system: System, count: int) -> TrueMap:
    names = Space(system.ranges).names
    phases = [system.truth(**parameters) for parameters in probes(system.ranges, count)]
    return TrueMap(names, probe_points(len(names), count), phases)


def write_truth(path: str | Path, true: TrueMap) -> None:
    arrays = {"points": true.points, "phases": np.array([phase or "" for phase in true.phases])}
    hdf5.write(path, KIND, arrays, settings={}, seed=0, names={"points": true.knobs})


def read_truth(path: str | Path) -> TrueMap:
    stored = hdf5.read(path, KIND)
    return TrueMap(stored.names["points"], stored["points"], [phase or None for phase in stored["phases"]])
