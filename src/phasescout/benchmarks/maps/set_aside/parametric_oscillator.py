"""A degenerate optical parametric oscillator with a detuned cavity, after Lugiato and others.

p' = γ (pump − (1 + iΔp) p − s²) for the pump's field and s' = −(1 + iΔs) s + p s* + noise for the signal's.
`pumping` is the pump as a multiple of its threshold. The two signs of the signal are one phase.
"""

import numpy as np
from numba import njit
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._flows import by_growth
from phasescout.benchmarks.maps.system import System

PUMP_LOSS, NOISE = 0.5, 0.02
STEP, STEPS_PER_SAMPLE, SETTLE, SAMPLES = 0.02, 5, 3000, 2000


def simulate(pumping: float, pump_detuning: float, signal_detuning: float, rng: Generator) -> Array:
    """(2000, 2): the intensities of the pump and of the signal in the cavity."""
    pump = pumping * np.hypot(1, pump_detuning) * np.hypot(1, signal_detuning)
    return _radiate((pump, 1 + 1j * pump_detuning, 1 + 1j * signal_detuning), rng)[SETTLE:]


@njit(inline="always")
def _velocity(inside: complex, signal: complex, knobs: tuple) -> tuple[complex, complex]:
    pump, pump_decay, signal_decay = knobs
    return PUMP_LOSS * (
        pump - pump_decay * inside - signal * signal
    ), inside * signal.conjugate() - signal_decay * signal


@kernel()
def _radiate(knobs: tuple, rng: Generator) -> Array:
    series, inside, signal = np.empty((SETTLE + SAMPLES, 2)), 0j, 0j
    for sample in range(len(series)):
        for _ in range(STEPS_PER_SAMPLE):
            first, second = _velocity(inside, signal, knobs)
            first, second = _velocity(inside + STEP / 2 * first, signal + STEP / 2 * second, knobs)
            kick = NOISE * np.sqrt(STEP) * complex(rng.standard_normal(), rng.standard_normal())
            inside, signal = inside + STEP * first, signal + STEP * second + kick
        series[sample, 0], series[sample, 1] = abs(inside) ** 2, abs(signal) ** 2
    return series


def truth(pumping: float, pump_detuning: float, signal_detuning: float) -> str | None:
    pump_decay, signal_decay = 1 + 1j * pump_detuning, 1 + 1j * signal_detuning
    both, duration = pump_decay * signal_decay, SETTLE * STEPS_PER_SAMPLE * STEP
    pump = pumping * abs(both)
    gain = np.sqrt(max(abs(pump / pump_decay) ** 2 - signal_detuning**2, 0))
    if (dark := by_growth(gain - 1, duration, "dark", "lit")) != "lit":
        return dark
    intensity = np.sqrt(pump**2 - both.imag**2) - both.real
    signal = np.sqrt(pump / (1 + both / intensity))
    direct = np.array(
        [[-PUMP_LOSS * pump_decay, -2 * PUMP_LOSS * signal], [signal.conjugate(), -signal_decay]]
    )
    mirrored = np.diag([0, signal_decay * signal**2 / intensity])
    jacobian = np.block([[direct, mirrored], [mirrored.conj(), direct.conj()]])
    return by_growth(np.linalg.eigvals(jacobian).real.max(), duration, "steady", "pulsing")


SYSTEM = System(
    {"pumping": (0.75, 1.8), "pump_detuning": (-1.9, -1.3), "signal_detuning": (1.4, 1.8)},
    "series",
    simulate,
    truth,
    "Linear stability",
    noisy=True,
)
