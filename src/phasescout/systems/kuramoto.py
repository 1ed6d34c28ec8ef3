"""Equal populations of Kuramoto oscillators (Eqs. 2 and 10). For oscillator i of population a,

θ_i' = ω_i + Σ_b coupling[a, b] × mean over j in b of sin(θ_j − θ_i − phase_offset).
"""

import cmath
import math

import numpy as np

from phasescout.arrays import Array
from phasescout.errors import InputError
from phasescout.systems.lanes import WIDTH
from phasescout.systems.taylor import advance

STABLE_STEP = 5.0
"""In relaxation times. With longer steps a synchronised population would jitter at the tolerance."""
MOST_RADIANS = 1e9
"""A run in which a phase could move further would take hours, and a kernel cannot be interrupted."""


def integrate(
    phases: Array,
    frequencies: Array,
    coupling: Array,
    phase_offset: float,
    times: Array,
    tolerance: float = 1e-7,
) -> Array:
    """The phases at `times`, (times, oscillators), not wrapped. The steps do not depend on `times`.

    Oscillators are listed population by population, and `phases` are theirs at time 0.
    `tolerance` is the error allowed in one step, in radians.
    """
    phases, frequencies = np.asarray(phases, float), np.asarray(frequencies, float)
    coupling, times = np.asarray(coupling, float, "C"), np.array(times, float)
    check_shapes(phases, frequencies, coupling)
    duration = last_of(times)
    populations, size = len(coupling), len(phases) // len(coupling)
    padded = np.zeros((3, populations, math.ceil(size / WIDTH) * WIDTH))
    start, drift, present = padded[:, :, :size]
    start[:], drift[:], present[:] = phases.reshape(-1, size), frequencies.reshape(-1, size), 1

    relaxation = float(np.abs(coupling).sum(axis=1).max())
    radians = (relaxation + float(np.abs(padded).max())) * (1 + duration) + abs(phase_offset)
    if not radians < MOST_RADIANS:
        raise InputError(
            f"A phase could move by {radians:.3g} radians, and the limit is {MOST_RADIANS:g}. "
            "Give finite phases, frequencies, couplings, offset and times, or smaller ones."
        )
    if not tolerance >= 1e-16:
        raise InputError(f"The tolerance is {tolerance}. Give 1e-16 or more.")
    pull = coupling * (cmath.exp(-1j * phase_offset) / size)
    longest_step = STABLE_STEP / max(relaxation, 1 / MOST_RADIANS)
    blocks = padded.reshape(3, -1, WIDTH)
    trajectory = advance(blocks[0], blocks[1], blocks[2], pull, times, longest_step, float(tolerance))
    return trajectory.reshape(len(times), *padded.shape[1:])[:, :, :size].reshape(len(times), len(phases))


def check_shapes(phases: Array, frequencies: Array, coupling: Array) -> None:
    if coupling.ndim != 2 or not 0 < coupling.shape[0] == coupling.shape[1]:
        raise InputError(f"The coupling has shape {coupling.shape}. Give (populations, populations).")
    if (
        phases.ndim != 1
        or phases.shape != frequencies.shape
        or not phases.size
        or len(phases) % len(coupling)
    ):
        raise InputError(
            f"The phases have shape {phases.shape} and the frequencies {frequencies.shape}. Give one of each "
            f"for every oscillator of {len(coupling)} equal populations."
        )


def last_of(times: Array) -> float:
    if times.ndim != 1 or not (times.size and times[0] >= 0 and (times[1:] >= times[:-1]).all()):
        raise InputError("The times must be a list of one or more numbers that increase from 0 or later.")
    return float(times[-1])
