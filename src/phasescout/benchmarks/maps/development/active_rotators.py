"""Noisy excitable rotators, all coupled: φ' = 1 − excitability sin φ + ⟨sin(φ_other − φ)⟩ + noise.

Their density either stands still or pulses. A cloud held at the rest point and one smeared by noise are
joined smoothly, so they are one phase.
"""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.system import System

ROTATORS, STEP, STEPS_PER_SAMPLE, SETTLE, SAMPLES = 200, 0.1, 5, 40, 160
MODES, DENSITY_STEP, DENSITY_STEPS = 20, 0.1, 3000
ROUNDING = (0.04, 0.04)
"""In the excitability and in the noise, for so few rotators."""


def simulate(excitability: float, noise: float, rng: Generator) -> Array:
    """(160, 200) phases. `noise` is a phase's diffusion constant."""
    return _rotate(float(excitability), np.sqrt(2 * noise * STEP), rng)


@kernel()
def _rotate(excitability: float, kick: float, rng: Generator) -> Array:
    samples, phases = np.empty((SAMPLES, ROTATORS)), np.zeros(ROTATORS)
    for sample in range(-SETTLE, SAMPLES):
        for _ in range(STEPS_PER_SAMPLE):
            cosines, sines = np.cos(phases), np.sin(phases)
            across, up = cosines.mean() + excitability, sines.mean()
            for i in range(ROTATORS):
                phases[i] += STEP * (1 + up * cosines[i] - across * sines[i]) + kick * rng.normal()
        if sample >= 0:
            samples[sample] = phases
    return samples


@kernel()
def _first_moment(excitability: float, noise: float) -> Array:
    """⟨exp iφ⟩ of infinitely many, by exponential midpoint steps on the Fokker–Planck equation's modes."""
    orders = np.arange(MODES + 1)
    rates = 1j * orders - noise * orders**2
    rates[0] = 1  # the zeroth mode is never stepped
    half, whole = np.exp(rates * DENSITY_STEP / 2), np.exp(rates * DENSITY_STEP)
    half_push, whole_push = orders * (half - 1) / (2 * rates), orders * (whole - 1) / (2 * rates)
    modes = np.exp(-0.2 * orders**2) + 0j
    middle, path = modes.copy(), np.empty(DENSITY_STEPS, np.complex128)
    for step in range(DENSITY_STEPS):
        for source, target, decay, push in (
            (modes, middle, half, half_push),
            (middle, modes, whole, whole_push),
        ):
            field = source[1] + excitability
            for n in range(1, MODES):
                target[n] = decay[n] * modes[n] + push[n] * (
                    field * source[n - 1] - field.conjugate() * source[n + 1]
                )
        path[step] = modes[1]
    return path


def _state(excitability: float, noise: float) -> str:
    late = _first_moment(excitability, noise)[-DENSITY_STEPS // 3 :]
    return "pulsing" if np.ptp(late.real) > 0.05 else "stationary"


def truth(excitability: float, noise: float) -> str | None:
    across, up = ROUNDING
    return agreed(_state(excitability + side * across, noise + side * up) for side in (-1, 1))


SYSTEM = System(
    {"excitability": (0.2, 1.4), "noise": (0.08, 0.65)},
    "phases",
    simulate,
    truth,
    "The nonlinear Fokker–Planck equation of infinitely many rotators",
    noisy=True,
)
