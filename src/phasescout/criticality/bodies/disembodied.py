"""No body at all: the neurons alone, whose states follow the Boltzmann distribution of Eq. 1."""

from numpy.random import Generator

from phasescout.base.arrays import Arrays
from phasescout.criticality.bodies.base import Body, Trajectory, blank_states, network
from phasescout.criticality.kernels.glauber import run_alone
from phasescout.criticality.kernels.noise import new_key
from phasescout.criticality.machine import Machine


class Disembodied(Body):
    sensors = 0
    motors = 0

    def run(self, machine: Machine, situation: Arrays, steps: int, rng: Generator) -> Trajectory:
        states = blank_states(situation, steps)
        run_alone(*network(machine, situation), new_key(rng), states)
        return Trajectory(states, machine.units, {})
