"""The steady plume of a decaying solute from a point source in a stream: from a round cloud to a thin streak.

diffusivity × ∇²c − speed × ∂c/∂x − decay × c = −δ. The solution is analytic in every knob: one phase.
"""

import numpy as np
from scipy.special import k0e

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.system import System

PIXEL = 0.125
ALONG, ACROSS = PIXEL * (np.arange(-24, 72) + 0.5), PIXEL * (np.arange(-24, 24)[:, None] + 0.5)


def simulate(speed: float, diffusivity: float, decay: float) -> Array:
    """(48, 96) concentrations. The source lies between four pixels."""
    drift = speed / (2 * diffusivity)
    reach = np.sqrt(drift**2 + decay / diffusivity) * np.hypot(ALONG, ACROSS)
    return np.exp(drift * ALONG - reach) * k0e(reach) / (2 * np.pi * diffusivity)


def truth(speed: float, diffusivity: float, decay: float) -> str:
    return "plume"


SYSTEM = System(
    {"speed": (0.03, 5.0, "log"), "diffusivity": (0.2, 2.0, "log"), "decay": (0.02, 1.0, "log")},
    "image",
    simulate,
    truth,
    "The exact solution is analytic in the knobs",
    noisy=False,
)
