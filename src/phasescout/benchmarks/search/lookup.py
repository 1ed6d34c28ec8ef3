"""A system run once at the centre of every cell of a grid, so that a search need only look its runs up."""

import zlib
from dataclasses import dataclass
from math import prod
from pathlib import Path

import numpy as np

from phasescout.base.arrays import Array, Arrays, Progress, stream
from phasescout.benchmarks.search.problem import Parameters, Problem
from phasescout.store import hdf5

KIND = "benchmark table"
SEED = 0


@dataclass(frozen=True)
class Grid:
    problem: Problem
    shape: tuple[int, ...]

    def __len__(self) -> int:
        return prod(self.shape)

    def cell(self, parameters: Parameters) -> int:
        cell = 0
        for name, count in zip(self.problem.cells, self.shape, strict=True):
            low, high = self.problem.ranges[name]
            cell = cell * count + min(int((parameters[name] - low) / (high - low) * count), count - 1)
        return cell

    def centre(self, cell: int) -> Parameters:
        """Only the parameters that matter."""
        places = zip(self.problem.cells, np.unravel_index(cell, self.shape), self.shape, strict=True)
        ranges = self.problem.ranges
        return {
            name: float(np.interp(index + 0.5, (0, count), ranges[name])) for name, index, count in places
        }

    def simulate(self, cell: int) -> Array:
        return self.problem.simulate(self.centre(cell), stream(SEED, "cell", cell))


def tabulate(problem: Problem, fineness: float, path: str | Path, progress: Progress | None = None) -> None:
    """Store every cell's true phase and, for a slow system, its observation."""
    grid = Grid(problem, tuple(max(2, round(count * fineness)) for count in problem.cells.values()))
    phases, packed = np.empty(len(grid), np.int8), []
    for cell in range(len(grid)):
        observation = grid.simulate(cell)
        phases[cell] = problem.phases.index(problem.label(grid.centre(cell), observation))
        if problem.slow:  # most of Gray–Scott's fields are uniform
            packed.append(zlib.compress(observation.astype(np.float32).tobytes(), 1))
        if progress:
            progress(cell + 1, len(grid))
    arrays: Arrays = {
        "phases": phases.reshape(grid.shape),
        "observations": np.frombuffer(b"".join(packed), np.uint8),
        "offsets": np.cumsum([0, *map(len, packed)]),
        "observation_shape": np.array(observation.shape),
    }
    hdf5.write(
        path, KIND, arrays, settings={"fineness": fineness}, seed=SEED, names={"phases": problem.phases}
    )


class Lookup:
    def __init__(self, problem: Problem, path: str | Path) -> None:
        self._stored = hdf5.read(path, KIND)
        self.grid = Grid(problem, self._stored["phases"].shape)
        self.phases: Array = self._stored["phases"].ravel()

    def observation(self, cell: int) -> Array:
        if not self.grid.problem.slow:
            return self.grid.simulate(cell)
        start, end = self._stored["offsets"][cell : cell + 2]
        unpacked = zlib.decompress(self._stored["observations"][start:end])
        return np.frombuffer(unpacked, np.float32).reshape(self._stored["observation_shape"])
