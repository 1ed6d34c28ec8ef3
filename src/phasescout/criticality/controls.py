"""Agents that never learnt their weights, to hold the signatures of criticality against."""

from functools import cache, partial

import numpy as np
from scipy.optimize import brentq

from phasescout.base.arrays import stream
from phasescout.base.errors import InputError
from phasescout.criticality.bodies.base import Body
from phasescout.criticality.machine import Machine
from phasescout.criticality.sampling import samples
from phasescout.criticality.settings import Training
from phasescout.criticality.thermodynamics import entropy_and_heat_capacity

TRIALS_TO_MEASURE_ENTROPY = 20
LARGEST_RESCALING = 8.0


def shuffled_machine(body: Body, trained: Machine, training: Training, seed: int, agent: int = 0) -> Machine:
    """The trained weights in random places, rescaled until the path entropy is the trained machine's."""
    shuffled = trained.with_weights(stream(seed, "shuffle", agent).permutation(trained.weights))
    same_noise = partial(stream, seed, "entropy", agent)

    def entropy(machine: Machine) -> float:
        steps = TRIALS_TO_MEASURE_ENTROPY * training.steps
        (sample,) = samples(body, machine, np.ones(1), steps, training.steps, same_noise)
        return entropy_and_heat_capacity(machine, sample.visits)[0]

    wanted = entropy(trained)
    excess = cache(lambda log_scale: entropy(shuffled.scaled(np.exp(log_scale))) - wanted)
    ends = (-np.log(LARGEST_RESCALING), np.log(LARGEST_RESCALING))
    if excess(ends[0]) * excess(ends[1]) > 0:
        raise InputError(
            f"No rescaling of shuffled agent {agent} by up to {LARGEST_RESCALING:g} times gives it the "
            f"trained agent's path entropy of {wanted:.3g}. Train with longer trials, or with more `decay`."
        )
    return shuffled.scaled(np.exp(brentq(excess, *ends, xtol=0.005)))
