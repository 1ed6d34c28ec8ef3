"""Climbing the gradient of the heat capacity (Eq. 8)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from phasescout.base.arrays import Arrays, nested, stream, subgroup
from phasescout.criticality.bodies.base import Body
from phasescout.criticality.kernels.moments import climb
from phasescout.criticality.machine import Machine, random_machine
from phasescout.criticality.settings import Training
from phasescout.criticality.thermodynamics import heat_capacity_gradient
from phasescout.criticality.visits import Visits

STEPS_IN_A_STAGE = 100_000
"""Training can stop and resume after each stage, with the same result."""


@dataclass(frozen=True)
class Pupil:
    """An agent after `done` trials."""

    machine: Machine
    situation: Arrays
    done: int

    def arrays(self) -> Arrays:
        return self.machine.arrays() | nested("situation", self.situation) | {"done": np.array(self.done)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(Machine.from_arrays(arrays), subgroup(arrays, "situation"), int(arrays["done"]))


def learn(machine: Machine, visits: Visits, rate: float, decay: float) -> Machine:
    h, J = climb(machine.h, machine.J, heat_capacity_gradient(machine, visits), rate, decay)
    return Machine(h, J, machine.sensors, machine.motors)


def stages_of_training(
    body: Body, neurons: int, training: Training, seed: int, agent: int = 0, resume: Pupil | None = None
) -> Iterator[Pupil]:
    """The agent at the start, and after each stage. The last one is trained."""
    pupil = resume or _newborn(body, neurons, training.initial_spread, stream(seed, "birth", agent))
    yield pupil
    trials_in_a_stage = max(1, STEPS_IN_A_STAGE // training.steps)
    for done in range(pupil.done, training.trials, trials_in_a_stage):
        rng = stream(seed, "training", agent, done)
        machine, situation = pupil.machine, {name: part.copy() for name, part in pupil.situation.items()}
        trials = min(trials_in_a_stage, training.trials - done)
        body.rejoin(rng)
        for _ in range(trials):
            visits = body.visit(machine, situation, training.steps, rng)
            machine = learn(machine, visits, training.rate, training.decay)
        pupil = Pupil(machine, situation, done + trials)
        yield pupil


def _newborn(body: Body, neurons: int, spread: float, rng: np.random.Generator) -> Pupil:
    machine = random_machine(body.sensors, neurons, body.motors, spread, rng)
    return Pupil(machine, body.start(machine, rng), done=0)
