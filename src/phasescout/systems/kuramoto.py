"""Equal populations of Kuramoto oscillators (Eqs. 2 and 10). For oscillator i of population a,

θ_i' = ω_i + Σ_b coupling[a, b] × mean over j in b of sin(θ_j − θ_i − phase_offset).
"""

import cmath

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.base.errors import InputError
from phasescout.systems.lanes import WIDTH
from phasescout.systems.taylor import advance, helper

STABLE_STEP = 5.0
"""In relaxation times. With longer steps a synchronised population would jitter at the tolerance."""
MOST_RADIANS = 1e9
"""A run in which a phase could move further would take hours, and a kernel cannot be interrupted."""
TOO_FAR = (
    f"A phase could move by more than {MOST_RADIANS:g} radians. "
    "Give finite phases, frequencies, couplings, offset and times, or smaller ones."
)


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
    phases, frequencies, times = np.array(phases, float), np.array(frequencies, float), np.array(times, float)
    coupling = np.array(coupling, float, order="C")
    if coupling.ndim != 2 or not 0 < coupling.shape[0] == coupling.shape[1]:
        raise InputError(f"The coupling has shape {coupling.shape}. Give (populations, populations).")
    if (
        phases.ndim != 1
        or phases.shape != frequencies.shape
        or not phases.size
        or phases.size % len(coupling)
    ):
        raise InputError(
            f"The phases have shape {phases.shape} and the frequencies {frequencies.shape}. Give one of each "
            f"for every oscillator of {len(coupling)} equal populations."
        )
    if times.ndim != 1 or not times.size:
        raise InputError(f"The times have shape {times.shape}. Give a list of one or more.")
    if not tolerance >= 1e-16:
        raise InputError(f"The tolerance is {tolerance}. Give 1e-16 or more.")
    return solve(phases, frequencies, coupling, float(phase_offset), times, float(tolerance))


@helper
def check_values(phases: Array, frequencies: Array, rate: float, phase_offset: float, times: Array) -> None:
    """Each test is written so that NaN fails it."""
    for sample in range(len(times)):
        if not times[sample] >= (times[sample - 1] if sample else 0.0):
            raise InputError("The times are out of order. They must increase, from 0 or later.")
    for i in range(len(phases)):
        travel = (abs(frequencies[i]) + rate) * (1 + times[-1])
        if not abs(phases[i]) + abs(phase_offset) + travel < MOST_RADIANS:
            raise InputError(TOO_FAR)


@kernel(error_model="numpy", nogil=True)
def solve(
    phases: Array, frequencies: Array, coupling: Array, phase_offset: float, times: Array, tolerance: float
) -> Array:
    """Lay the oscillators out in lanes, and back. In numpy this would add a sixth to a run's time."""
    populations, size = len(coupling), len(phases) // len(coupling)
    pull, relaxation = np.empty(coupling.shape, np.complex128), 1 / MOST_RADIANS
    turn = cmath.rect(1 / size, -phase_offset)
    for a in range(populations):
        rate = 0.0
        for b in range(populations):
            pull[a, b] = coupling[a, b] * turn
            rate += abs(coupling[a, b])
        check_values(phases[a * size :][:size], frequencies[a * size :], rate, phase_offset, times)
        relaxation = max(relaxation, rate)

    blocks = (size + WIDTH - 1) // WIDTH
    lanes = np.zeros((3, populations * blocks, WIDTH))
    for a in range(populations):
        for i in range(size):
            block, lane = a * blocks + i // WIDTH, i % WIDTH
            lanes[0, block, lane] = phases[a * size + i]
            lanes[1, block, lane] = frequencies[a * size + i]
            lanes[2, block, lane] = 1.0
    in_lanes = advance(lanes[0], lanes[1], lanes[2], pull, times, STABLE_STEP / relaxation, tolerance)

    trajectory = np.empty((len(times), len(phases)))
    for sample in range(len(times)):
        for a in range(populations):
            for i in range(size):
                trajectory[sample, a * size + i] = in_lanes[sample, a * blocks + i // WIDTH, i % WIDTH]
    return trajectory
