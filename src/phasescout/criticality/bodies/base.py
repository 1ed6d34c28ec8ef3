"""What learning, the sweep and the analysis need of a body."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array, Arrays
from phasescout.criticality.machine import Machine
from phasescout.criticality.visits import Visits, pack, tally, unpack


@dataclass(frozen=True)
class Trajectory:
    packed: Array
    """(time, words)"""
    units: int
    readings: Arrays
    """What the body did at each step. A `height` among them is what the analysis calls behaviour."""

    @property
    def states(self) -> Array:
        """±1 for each step and unit."""
        return 2 * unpack(self.packed, self.units).astype(np.int8) - 1


class Body(ABC):
    """A `situation` holds the state of the units, as `words`, and as much of the body's as can be stored."""

    sensors: int
    motors: int

    def start(self, machine: Machine, rng: Generator) -> Arrays:
        """A situation with every unit at random."""
        return {"words": pack(rng.random((1, machine.units)) < 0.5)[0]}

    def rejoin(self, rng: Generator) -> None:  # noqa: B027
        """Make afresh whatever a stored situation does not hold."""

    @abstractmethod
    def run(self, machine: Machine, situation: Arrays, steps: int, rng: Generator) -> Trajectory:
        """Advance `situation` in place."""

    def visit(self, machine: Machine, situation: Arrays, steps: int, rng: Generator) -> Visits:
        """As `run`, when only the count of each state is wanted."""
        return tally(self.run(machine, situation, steps, rng).packed, machine.units)


def network(machine: Machine, situation: Arrays) -> tuple[Array, Array, Array, Array]:
    """The first arguments of the Glauber kernels: couplings, fields, words and the order of the neurons."""
    words = situation["words"]
    spins = np.where(unpack(words[None], machine.units)[0], 1.0, -1.0)
    return machine.J, machine.h + machine.J @ spins, words, np.arange(machine.sensors, machine.units)


def blank_states(situation: Arrays, steps: int) -> Array:
    return np.empty((steps, len(situation["words"])), dtype=np.uint64)
