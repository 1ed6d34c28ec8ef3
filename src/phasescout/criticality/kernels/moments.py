"""Eqs. 4 to 8, in the paper's symbols. Arrays are (neurons, states)."""

from typing import Any

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.criticality.kernels.elementary import decay, log_one_plus

# No "reassoc": a freshly compiled kernel and a cached one would then add in different orders.
IN_LANES: dict[str, Any] = {"error_model": "numpy", "fastmath": {"contract"}}


@njit
def spins_of(states: Array, units: int) -> Array:
    """±1 for each unit and state, with a last row of ones, on which the biases act."""
    spins, word = np.empty((units + 1, len(states))), np.empty(len(states), dtype=np.uint64)
    for unit in range(units):
        if unit % 64 == 0:
            for k in range(len(word)):
                word[k] = states[k, unit // 64]
        mask = np.uint64(1) << np.uint64(unit % 64)
        for k in range(len(word)):
            spins[unit, k] = 1.0 if word[k] & mask else -1.0
    for k in range(len(word)):
        spins[units, k] = 1.0
    return spins


@njit(forceinline=True, **IN_LANES)
def terms(s: float, H: float) -> tuple[float, float, float, float]:
    """F and G, and their derivatives by the field H."""
    odds = decay(2 * abs(H))
    likelier = 1 / (1 + odds)
    sech_squared = 4 * odds * likelier * likelier
    H_tanh = abs(H) * (1 - odds) * likelier
    F = -2 * abs(H) * odds * likelier - log_one_plus(odds)
    dF = H * sech_squared
    G = H * dF + s * H * F
    dG = 2 * dF * (1 - H_tanh) + s * F + s * H * dF
    return F, G, dF, dG


@njit(**IN_LANES)
def averages_and_signals(spins: Array, fields: Array, probability: Array) -> tuple[Array, Array]:
    """⟨F⟩, ⟨G⟩ and K for each neuron, and its learning signal in each state.

    Every term of Eq. 6 for J_ji has the factor s_j. The signal is what multiplies it, times P(s).
    """
    means, signals = np.empty((3, len(fields))), np.empty_like(fields)
    of_F, of_G = np.empty_like(probability), np.empty_like(probability)
    averaged = np.empty((3, len(probability)))
    each_F, each_G, each_K = averaged[0], averaged[1], averaged[2]
    for i in range(len(fields)):
        for k in range(len(probability)):
            s, H = spins[i, k], fields[i, k]
            F, G, dF, dG = terms(s, H)
            of_F[k], of_G[k] = dF + s * F, dG + s * G
            each_F[k], each_G[k], each_K[k] = F, G, s * H
        mean_F, mean_G, K = averaged @ probability
        for k in range(len(probability)):
            s, H = spins[i, k], fields[i, k]
            of_K = s + H - s * K
            signals[i, k] = probability[k] * (
                of_G[k] - s * mean_G - of_K * mean_F - K * (of_F[k] - s * mean_F)
            )
        means[0, i], means[1, i], means[2, i] = mean_F, mean_G, K
    return means, signals


@kernel()
def averages_and_gradient(h: Array, J: Array, sensors: int, states: Array, probability: Array) -> tuple:
    """⟨F⟩, ⟨G⟩ and K; and ∂C_i/∂J_ji as (neurons, units), with ∂C_i/∂h_i as one more column."""
    units = len(h)
    incoming = np.empty((units - sensors, units + 1))
    for i in range(sensors, units):
        for j in range(units + 1):
            incoming[i - sensors, j] = J[i, j] if j < units else h[i]
    spins = spins_of(states, units)
    means, signals = averages_and_signals(spins[sensors:], incoming @ spins, probability)
    return means, signals @ spins.T


@kernel()
def climb(h: Array, J: Array, gradient: Array, rate: float, decay: float) -> tuple[Array, Array]:
    """Eq. 8. Two neurons share one coupling, which gets the mean of their two gradients."""
    units = len(h)
    sensors = units - len(gradient)
    new_h, new_J = np.zeros(units), np.zeros((units, units))
    for i in range(sensors, units):
        new_h[i] = (1 - decay) * h[i] + rate * gradient[i - sensors, units]
        for j in range(i):
            slope = gradient[i - sensors, j]
            if j >= sensors:
                slope = (slope + gradient[j - sensors, i]) / 2
            new_J[i, j] = new_J[j, i] = (1 - decay) * J[i, j] + rate * slope
    return new_h, new_J
