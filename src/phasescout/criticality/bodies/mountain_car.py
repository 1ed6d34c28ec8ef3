"""The paper's body, compiled."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Arrays
from phasescout.criticality.bodies.base import Body, Trajectory, blank_states, network
from phasescout.criticality.kernels import tabulated, track
from phasescout.criticality.kernels.glauber import run_car
from phasescout.criticality.kernels.noise import new_key
from phasescout.criticality.machine import Machine
from phasescout.criticality.visits import Visits


@dataclass(frozen=True)
class MountainCar(Body):
    """Starts at rest, anywhere within `starts`, and is never reset. Other forces keep the paper's sensors."""

    starts: tuple[float, float] = (track.LEFT_TOP, track.RIGHT_TOP)
    engine: float = track.ENGINE
    gravity: float = track.GRAVITY

    sensors = track.SENSORS
    motors = track.MOTORS

    def start(self, machine: Machine, rng: Generator) -> Arrays:
        return super().start(machine, rng) | {"car": np.array([rng.uniform(*self.starts), 0.0])}

    def run(self, machine: Machine, situation: Arrays, steps: int, rng: Generator) -> Trajectory:
        states, path = blank_states(situation, steps), np.empty((2, steps))
        forces = float(self.engine), float(self.gravity)
        run_car(*network(machine, situation), new_key(rng), states, situation["car"], path, *forces)
        position, velocity = path
        readings = {
            "position": position,
            "velocity": velocity,
            "height": track.height(position),
            "speed": np.abs(velocity),
            "left_top": position == track.LEFT_TOP,
            "right_top": position == track.RIGHT_TOP,
        }
        return Trajectory(states, machine.units, readings)

    def visit(self, machine: Machine, situation: Arrays, steps: int, rng: Generator) -> Visits:
        if not self.fits_table(machine):
            return super().visit(machine, situation, steps, rng)
        words, car = situation["words"], situation["car"]
        states, counts = tabulated.drive(
            machine.h, machine.J, words, car, steps, new_key(rng), tabulated.ACTIONS
        )
        return Visits(states, counts, machine.units)

    def fits_table(self, machine: Machine) -> bool:
        is_papers = (self.engine, self.gravity, machine.neurons) == (
            track.ENGINE,
            track.GRAVITY,
            tabulated.NEURONS,
        )
        return is_papers and tabulated.is_moderate(machine.h, machine.J)
