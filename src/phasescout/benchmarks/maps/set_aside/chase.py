"""Two species of noisy rotors with nonreciprocal couplings, after Fruchart, Hanai, Littlewood and Vitelli.

A rotor is pulled to its own species with strength 1. The first species is pulled to the second with
`mutual` + `one_way`, and the second to the first with `mutual` − `one_way`. They may turn either way.
"""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.development._oscillators import turned
from phasescout.benchmarks.maps.system import System

EACH, DIFFUSION = 320, 0.2
STEP, STEPS_PER_FRAME, SETTLE, FRAMES = 0.1, 8, 60, 140
MODES, DENSITY_STEP, DENSITY_STEPS = 10, 0.05, 10000
ROUNDING = 0.012
"""In the mutual coupling, for so few rotors."""


def _couplings(mutual: float, one_way: float) -> Array:
    return np.array([[1, mutual + one_way], [mutual - one_way, 1]], float)


def simulate(mutual: float, one_way: float, rng: Generator) -> Array:
    """(140, 640) phases, a species after the other. They start a quarter of a turn apart."""
    return np.angle(_turn(_couplings(mutual, one_way), rng)[SETTLE:]).reshape(FRAMES, -1)


@kernel(fastmath=True, error_model="numpy")
def _turn(couplings: Array, rng: Generator) -> Array:
    units, kicks = np.ones((2, EACH), np.complex128), np.zeros((2, EACH))
    units[1] = 1j
    movie = np.empty((SETTLE + FRAMES, 2, EACH), np.complex128)
    for step in range(len(movie) * STEPS_PER_FRAME):
        first, second = units[0].sum() / EACH, units[1].sum() / EACH
        for species in range(2):
            pull = STEP * (couplings[species, 0] * first + couplings[species, 1] * second)
            for i in range(EACH):
                # The mean of two successive kicks makes the density right to second order.
                kick = np.sqrt(DIFFUSION * STEP / 2) * rng.standard_normal()
                angle = (pull * units[species, i].conjugate()).imag + kick + kicks[species, i]
                units[species, i], kicks[species, i] = turned(units[species, i], angle), kick
                movie[step // STEPS_PER_FRAME, species, i] = units[species, i]
    return movie


@kernel(fastmath=True, error_model="numpy")
def _overlap(couplings: Array, modes: Array) -> Array:
    """⟨exp iθ⟩ of the first species times its conjugate of the second, for infinitely many.

    The moments ⟨exp inθ⟩ follow the Fokker–Planck equations by midpoint steps.
    """
    middle, path = modes.copy(), np.empty(DENSITY_STEPS, np.complex128)
    for step in range(DENSITY_STEPS):
        for source, target, reach in ((modes, middle, DENSITY_STEP / 2), (middle, modes, DENSITY_STEP)):
            for species in range(2):
                field = (couplings[species, 0] * source[0, 1] + couplings[species, 1] * source[1, 1]) / 2
                for n in range(1, MODES + 1):
                    pulled = field * source[species, n - 1] - field.conjugate() * source[species, n + 1]
                    target[species, n] = modes[species, n] + reach * n * (
                        pulled - DIFFUSION * n * source[species, n]
                    )
        path[step] = modes[0, 1] * modes[1, 1].conjugate()
    return path


def _infinite(mutual: float, one_way: float) -> str:
    orders = np.arange(MODES + 2)
    start = np.exp(-0.1 * orders**2) * np.array([[1], [1j]]) ** orders * (orders <= MODES)
    late = _overlap(_couplings(mutual, one_way), start)[-DENSITY_STEPS // 4 :]
    if late.std() > 0.02:
        return "swapping"
    return "chasing" if abs(np.angle(late[-1])) > 0.05 else "aligned"


def truth(mutual: float, one_way: float) -> str | None:
    return agreed(_infinite(mutual + shift, one_way) for shift in (-ROUNDING, ROUNDING))


SYSTEM = System(
    {"mutual": (0.0, 0.4), "one_way": (0.3, 0.8)},
    "phases",
    simulate,
    truth,
    "The Fokker–Planck equations of infinitely many",
    noisy=True,
)
