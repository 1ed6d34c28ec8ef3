"""The Brusselator, by `solve_ivp` at its default tolerances, so with the jitter that a user would have."""

import numpy as np
from scipy.integrate import solve_ivp

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.development._flows import by_growth
from phasescout.benchmarks.maps.system import System

DURATION = 100.0


def simulate(A: float, B: float) -> Array:
    """(800, 2): both concentrations, with the transient."""

    def velocity(time: float, state: Array) -> tuple[float, float]:
        x, y = state.tolist()
        conversion = x * x * y - B * x
        return A - x + conversion, -conversion

    return solve_ivp(velocity, (0, DURATION), (1.0, 1.0), t_eval=np.linspace(0, DURATION, 800)).y.T


def truth(A: float, B: float) -> str | None:
    trace = B - 1 - A**2  # of the Jacobian at (A, B/A), whose determinant A² is positive
    return by_growth(trace / 2, DURATION, "steady", "cycle")


SYSTEM = System(
    {"A": (0.5, 2.0), "B": (0.5, 5.0)},
    "series",
    simulate,
    truth,
    "Linear stability: a Hopf bifurcation at B = 1 + A²",
    noisy=False,
)
