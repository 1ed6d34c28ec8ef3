"""The driven damped pendulum, θ'' + damping θ' + sin θ = drive cos(2t/3), as in Baker and Gollub (1990)."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel

RANGES = {"drive": (0.5, 1.6), "damping": (0.3, 0.8)}
FREQUENCY = 2 / 3
SAMPLES_PER_CYCLE = 32
STEP = 2 * np.pi / FREQUENCY / SAMPLES_PER_CYCLE


def simulate(drive: float, damping: float, *, settle: int = 100, cycles: int = 64) -> Array:
    """(32 × cycles, 3): the bob's x and y and its angular velocity, after `settle` cycles of the drive."""
    angle, velocity = swing(float(drive), float(damping), settle, cycles).T
    return np.column_stack([np.sin(angle), -np.cos(angle), velocity])


@kernel()
def swing(drive: float, damping: float, settle: int, cycles: int) -> Array:
    """(32 × cycles, 2): the angle, not wrapped, and the angular velocity. It starts hanging at rest."""
    torque = drive * np.cos(FREQUENCY * STEP / 2 * np.arange(2 * SAMPLES_PER_CYCLE + 1))
    series = np.empty((cycles * SAMPLES_PER_CYCLE, 2))
    angle = velocity = 0.0
    for sample in range(-settle * SAMPLES_PER_CYCLE, len(series)):
        if sample >= 0:
            series[sample, 0], series[sample, 1] = angle, velocity
        now = 2 * (sample % SAMPLES_PER_CYCLE)
        a1 = torque[now] - damping * velocity - np.sin(angle)
        v2 = velocity + STEP / 2 * a1
        a2 = torque[now + 1] - damping * v2 - np.sin(angle + STEP / 2 * velocity)
        v3 = velocity + STEP / 2 * a2
        a3 = torque[now + 1] - damping * v3 - np.sin(angle + STEP / 2 * v2)
        v4 = velocity + STEP * a3
        a4 = torque[now + 2] - damping * v4 - np.sin(angle + STEP * v3)
        angle += STEP / 6 * (velocity + 2 * v2 + 2 * v3 + v4)
        velocity += STEP / 6 * (a1 + 2 * a2 + 2 * a3 + a4)
    return series
