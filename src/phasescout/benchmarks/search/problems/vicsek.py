"""Vicsek's model, by its polar order and by how far its density is from even."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.problem import Parameters, Problem
from phasescout.systems import vicsek
from phasescout.systems.coherence import coherence

BOXES = 4


def label(parameters: Parameters, observation: Array) -> str:
    particles = observation.shape[1]
    side = np.sqrt(particles / parameters["density"])
    column, row = (observation[..., :2] / side * BOXES).astype(int).transpose(2, 0, 1) % BOXES
    counts = (BOXES * row + column)[..., None] == np.arange(BOXES**2)
    # The variance of the number in a box over its mean is 1 for particles placed at random.
    clustered = counts.sum(axis=1).var() / (particles / BOXES**2) > 3
    if coherence(observation[..., 2]).mean() < 3 / np.sqrt(particles):
        return "disordered"
    return "dense flocks" if clustered else "even flock"


PROBLEM = Problem(
    ranges=vicsek.RANGES,
    observes="particles",
    simulate=lambda parameters, rng: vicsek.simulate(parameters["noise"], parameters["density"], rng),
    phases=("disordered", "dense flocks", "even flock"),
    label=label,
    cells={"noise": 40, "density": 30},
    slow=True,
)
