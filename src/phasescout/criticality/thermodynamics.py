"""Path entropy (Eq. 4), heat capacity (Eq. 5) and its gradient (Eqs. 6 and 7), at β = 1."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.criticality.kernels.moments import averages_and_gradient
from phasescout.criticality.machine import Machine
from phasescout.criticality.visits import Visits

STATES_AT_ONCE = 4096


def entropy_and_heat_capacity(machine: Machine, visits: Visits) -> tuple[float, float]:
    """Both are means over the neurons, in natural logarithms."""
    probabilities = visits.probabilities
    means = np.zeros((3, machine.neurons))
    for start in range(0, len(probabilities), STATES_AT_ONCE):
        part = slice(start, start + STATES_AT_ONCE)
        means += averages_and_gradient(
            machine.h, machine.J, machine.sensors, visits.states[part], probabilities[part]
        )[0]
    mean_F, mean_G, K = means
    return float(-mean_F.mean()), float((mean_G - K * mean_F).mean())


def heat_capacity_gradient(machine: Machine, visits: Visits) -> Array:
    """∂C_i/∂J_ji as (neurons, units), with ∂C_i/∂h_i as one more column."""
    return averages_and_gradient(machine.h, machine.J, machine.sensors, visits.states, visits.probabilities)[
        1
    ]
