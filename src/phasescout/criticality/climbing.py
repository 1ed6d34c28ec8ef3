"""The car's own measurements: how often chance reaches the top, and the paths of Fig. 3."""

import numpy as np
import pandas as pd

from phasescout.base.arrays import stream
from phasescout.criticality.bodies.mountain_car import MountainCar
from phasescout.criticality.kernels import track
from phasescout.criticality.machine import Machine, untrained_machine

RANDOM_AGENT_STEPS = 1000
PATH_BETAS = (0.25, 1.0, 4.0)
PATH_STEPS = 4000


def random_climbers(agents: int, neurons: int, seed: int) -> pd.DataFrame:
    """How many untrained agents reach the right-hand top, from the valley and from anywhere."""
    rows = []
    for start, car in {"valley": MountainCar(track.VALLEY), "anywhere": MountainCar()}.items():
        rng, reached = stream(seed, "random agents", start), 0
        for _ in range(agents):
            machine = untrained_machine(car.sensors, neurons, car.motors, rng)
            run = car.run(machine, car.start(machine, rng), RANDOM_AGENT_STEPS, rng)
            reached += bool(run.readings["right_top"].any())
        rows.append({"start": start, "agents": agents, "reached": reached})
    return pd.DataFrame(rows)


def paths(machine: Machine, burn_in: int, seed: int, agent: int) -> pd.DataFrame:
    car, frames = MountainCar(), []
    for beta in PATH_BETAS:
        rng = stream(seed, "path", agent)
        run = car.run(machine.scaled(beta), car.start(machine, rng), burn_in + PATH_STEPS, rng)
        path = {name: run.readings[name][burn_in:] for name in ("position", "velocity")}
        frames.append(pd.DataFrame({"agent": agent, "beta": beta, "step": np.arange(PATH_STEPS)} | path))
    return pd.concat(frames)
