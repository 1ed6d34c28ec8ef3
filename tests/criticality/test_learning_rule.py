"""Eqs. 4 to 8 against autograd of the exact Boltzmann distribution."""

from itertools import product

import numpy as np
import pytest
import torch

from phasescout.criticality.kernels import elementary
from phasescout.criticality.learning import learn
from phasescout.criticality.machine import random_machine
from phasescout.criticality.thermodynamics import entropy_and_heat_capacity, heat_capacity_gradient
from phasescout.criticality.visits import Visits, pack

SENSORS, NEURONS, UNITS = 2, 4, 6
SPINS = torch.tensor(list(product([-1.0, 1.0], repeat=UNITS)), dtype=torch.float64)


def own_entropy_and_distribution(h, J, i, beta_i):
    """Eq. 4, when neuron i's own β scales its bias and couplings in P(s) as well."""
    field = h[i] + SPINS @ J[i]
    energy = -(SPINS @ h + ((SPINS @ J) * SPINS).sum(1) / 2) - (beta_i - 1) * SPINS[:, i] * field
    probability, up = torch.softmax(-energy, 0), torch.sigmoid(2 * beta_i * field)
    down = torch.sigmoid(-2 * beta_i * field)
    return -(probability * (up * up.log() + down * down.log())).sum(), probability


def by_autograd(machine):
    """Each neuron's entropy and heat capacity, the gradient, and the exact distribution as visits."""
    entropies, capacities, gradient = [], [], []
    for i in range(SENSORS, UNITS):
        h, J = torch.tensor(machine.h, requires_grad=True), torch.tensor(machine.J, requires_grad=True)
        beta = torch.ones((), dtype=torch.float64, requires_grad=True)
        lower = J.tril(-1)
        entropy, probability = own_entropy_and_distribution(h, lower + lower.T, i, beta)
        capacity = -torch.autograd.grad(entropy, beta, create_graph=True)[0]
        of_h, of_J = torch.autograd.grad(capacity, [h, J])
        entropies.append(entropy.item())
        capacities.append(capacity.item())
        gradient.append([*(of_J + of_J.T)[i].tolist(), of_h[i].item()])
    visits = Visits(pack(SPINS.numpy() > 0), probability.detach().numpy(), UNITS)
    return np.array(entropies), np.array(capacities), np.array(gradient), visits


@pytest.mark.parametrize("spread", [0.01, 0.5, 3.0])
def test_entropy_heat_capacity_and_gradient_equal_autograd(spread):
    machine = random_machine(SENSORS, NEURONS, 2, spread, np.random.default_rng(0))
    entropies, capacities, gradient, visits = by_autograd(machine)
    assert entropy_and_heat_capacity(machine, visits) == pytest.approx(
        (entropies.mean(), capacities.mean()), abs=1e-12
    )
    not_self = ~np.eye(NEURONS, UNITS + 1, k=SENSORS, dtype=bool)
    np.testing.assert_allclose(
        heat_capacity_gradient(machine, visits)[not_self], gradient[not_self], atol=1e-11
    )


def test_neurons_share_their_gradients_and_sensors_take_theirs_in_full():
    machine = random_machine(SENSORS, NEURONS, 2, 0.5, np.random.default_rng(1))
    _, _, gradient, visits = by_autograd(machine)
    after = learn(machine, visits, rate=0.02, decay=0.002)
    of_h, of_J = (after.h - 0.998 * machine.h) / 0.02, (after.J - 0.998 * machine.J) / 0.02
    np.testing.assert_allclose(of_h, [0, 0, *gradient[:, -1]], atol=1e-10)
    np.testing.assert_allclose(of_J[SENSORS:, :SENSORS], gradient[:, :SENSORS], atol=1e-10)
    assert of_J[2, 5] == pytest.approx((gradient[0, 5] + gradient[3, 2]) / 2)
    np.testing.assert_array_equal(after.J, after.J.T)
    assert not after.J[:SENSORS, :SENSORS].any()
    assert not after.J.diagonal().any()


def test_the_papers_agent_has_57_weights(trained):
    assert np.count_nonzero(trained.machine.weights) == len(trained.machine.weights) == 57


@pytest.mark.parametrize(
    ("series", "truth", "low", "high"),
    [
        (elementary.sine, np.sin, -np.pi, np.pi),
        (elementary.decay, lambda x: np.exp(-x), 0, 200),
        (elementary.log_one_plus, np.log1p, 0, 1),
    ],
)
def test_series_equal_numpy(series, truth, low, high):
    x = np.linspace(low, high, 2001)
    np.testing.assert_allclose([series(each) for each in x], truth(x), rtol=0, atol=2e-14)
