"""Path entropy (Eq. 4), heat capacity (Eq. 5) and its gradient (Eqs. 6 and 7), at β = 1."""

import numpy as np

from phasescout.arrays import Array
from phasescout.criticality.kernels.moments import averages_and_signals, spins_of
from phasescout.criticality.machine import Machine
from phasescout.criticality.visits import Visits

STATES_AT_ONCE = 4096


def entropy_and_heat_capacity(machine: Machine, visits: Visits) -> tuple[float, float]:
    """Both are means over the neurons, in natural logarithms."""
    probabilities = visits.probabilities
    means = np.zeros((3, machine.neurons))
    for start in range(0, len(probabilities), STATES_AT_ONCE):
        part = slice(start, start + STATES_AT_ONCE)
        spins, fields = _spins_and_fields(machine, visits.states[part])
        means += averages_and_signals(spins[machine.sensors :], fields, probabilities[part])[0]
    mean_F, mean_G, K = means
    return float(-mean_F.mean()), float((mean_G - K * mean_F).mean())


def heat_capacity_gradient(machine: Machine, visits: Visits) -> tuple[Array, Array]:
    """∂C_i/∂h_i as (neurons,), and ∂C_i/∂J_ji as (neurons, units)."""
    spins, fields = _spins_and_fields(machine, visits.states)
    _, signals = averages_and_signals(spins[machine.sensors :], fields, visits.probabilities)
    gradient = signals @ spins.T
    return gradient[:, -1], gradient[:, :-1]


def _spins_and_fields(machine: Machine, states: Array) -> tuple[Array, Array]:
    spins = spins_of(np.ascontiguousarray(states.T), machine.units)
    incoming = np.concatenate([machine.J, machine.h[:, None]], axis=1)[machine.sensors :]
    return spins, incoming @ spins
