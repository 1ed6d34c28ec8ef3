"""Identical noisy oscillators coupled through three harmonics, which gather them into clusters.

θ_i' = Σ_m K_m × mean over j of sin(m (θ_j − θ_i)) + noise. A phase is the symmetry of the density on the
circle, so lopsided states are one phase however many humps they have.
"""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array, stream
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.system import System

OSCILLATORS, DIFFUSION = 128, 0.25
"""The noise must let oscillators hop between clusters, or these keep the sizes that the start gave them."""
STEP, STEPS_PER_FRAME, SETTLE, FRAMES = 0.05, 20, 100, 50
MODES = 16
ROUNDING = 0.05
"""So few oscillators blur a threshold of the noise by at least this share."""
ORDERED = 0.05
"""An amplitude. In an infinite population, one that is not held up decays to zero, if slowly."""
SYMMETRIES = ("incoherent", "lopsided", "two equal clusters", "three equal clusters")


def simulate(K1: float, K2: float, K3: float, rng: Generator) -> Array:
    """(50, 128): the phases at every unit of time, once they have settled from a random start."""
    return _oscillate(np.array([K1, K2, K3], float), rng)


@kernel()
def _oscillate(couplings: Array, rng: Generator) -> Array:
    phases, movie = 2 * np.pi * rng.random(OSCILLATORS), np.empty((FRAMES, OSCILLATORS))
    for frame in range(-SETTLE, FRAMES):
        for _ in range(STEPS_PER_FRAME):
            first = np.cos(phases) + 1j * np.sin(phases)
            harmonic = np.ones_like(first)
            for coupling in couplings:
                harmonic *= first
                pull = STEP * coupling * harmonic.mean()
                for i in range(OSCILLATORS):
                    phases[i] += (pull * harmonic[i].conjugate()).imag
            phases += np.sqrt(2 * DIFFUSION * STEP) * rng.standard_normal(OSCILLATORS)
        if frame >= 0:
            movie[frame] = phases
    return movie


@kernel()
def _relax(start: Array, couplings: Array, diffusion: float) -> Array:
    """The Fokker–Planck equation of infinitely many oscillators, in the density's Fourier modes from 0."""
    modes, rate = start.copy(), np.zeros_like(start)
    for _ in range(4 * SETTLE * STEPS_PER_FRAME):
        for n in range(1, MODES + 1):
            rate[n] = 0
            for m in range(1, len(couplings) + 1):
                lower = modes[n - m] if n >= m else modes[m - n].conjugate()
                rate[n] += couplings[m - 1] * (modes[m] * lower - modes[m].conjugate() * modes[n + m])
        for n in range(1, MODES + 1):
            moved = (modes[n] + STEP * n / 2 * rate[n]) * (1 / (1 + STEP * diffusion * n * n))
            modes[n] = moved if abs(moved.real) + abs(moved.imag) > 1e-100 else 0  # subnormals are slow
    return modes


def truth(K1: float, K2: float, K3: float) -> str | None:
    """Undecided unless the symmetry is the same from several random starts, and at a slightly other noise."""
    rng, couplings, found = stream(0, "truth"), np.array([K1, K2, K3], float), set()
    for diffusion in DIFFUSION * np.linspace(1 - ROUNDING, 1 + ROUNDING, 4):
        start = np.exp(1j * np.outer(np.arange(MODES + 1), rng.uniform(0, 2 * np.pi, OSCILLATORS))).mean(
            axis=1
        )
        modes = _relax(np.pad(start, (0, len(couplings))), couplings, diffusion)
        found.add(SYMMETRIES[np.gcd.reduce(np.flatnonzero(np.abs(modes) > ORDERED))])
    return found.pop() if len(found) == 1 else None


SYSTEM = System(
    {"K1": (-1.0, 1.0), "K2": (-1.0, 2.0), "K3": (-1.0, 3.0)},
    "phases",
    simulate,
    truth,
    "The Fokker–Planck equation of an infinite population; harmonic m grows for K_m > 2mD",
    noisy=True,
)
