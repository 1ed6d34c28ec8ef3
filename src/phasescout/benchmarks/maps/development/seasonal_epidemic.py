"""A childhood disease with seasonal contacts and vaccination at birth, in the SIR model. Time is in years."""

import numpy as np
from numba import njit

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._flows import runge_kutta
from phasescout.benchmarks.maps.system import System
from phasescout.benchmarks.search.periods import period

BIRTHS, RECOVERY = 1 / 50, 365 / 13
MONTHS, STEPS_PER_MONTH, SETTLE, YEARS = 12, 3, 300, 120
ONSET = 20
"""The years over which the seasons set in. A sudden start kicks the disease into coexisting longer cycles."""


def simulate(reproduction: float, vaccinated: float, seasonality: float) -> Array:
    """(1440,): the share of people infected, each month after the transient."""
    return np.exp(_run(reproduction, vaccinated, seasonality, SETTLE + YEARS)[SETTLE * MONTHS :, 1])


def _run(reproduction: float, vaccinated: float, seasonality: float, years: int) -> Array:
    """From the endemic state without seasons, or from a few cases where there is none."""
    infected = max(BIRTHS * (1 - vaccinated - 1 / reproduction) / (RECOVERY + BIRTHS), 1e-6)
    start = np.array([min(1 / reproduction, 1 - vaccinated), np.log(infected), 0.0])
    knobs = (reproduction * (RECOVERY + BIRTHS), float(vaccinated), float(seasonality))
    return _integrate(start, knobs, years * MONTHS)


@njit(inline="always", error_model="numpy")
def _velocity(state: Array, knobs: tuple, out: Array) -> None:
    """Of the susceptible, the logarithm of the infected, and the date."""
    transmission, vaccinated, seasonality = knobs
    season = seasonality * min(state[2] / ONSET, 1.0) * np.sin(2 * np.pi * state[2])
    contacts = transmission * (1 + season) * state[0]
    out[0] = BIRTHS * (1 - vaccinated - state[0]) - contacts * np.exp(state[1])
    out[1] = contacts - RECOVERY - BIRTHS
    out[2] = 1


@kernel(error_model="numpy")
def _integrate(start: Array, knobs: tuple, samples: int) -> Array:
    return runge_kutta(_velocity, start, knobs, 1 / (MONTHS * STEPS_PER_MONTH), STEPS_PER_MONTH, samples)


def truth(reproduction: float, vaccinated: float, seasonality: float) -> str | None:
    """By the threshold of herd immunity, and by the yearly returns of the susceptible in a longer run."""
    if reproduction * (1 - vaccinated) < 1:
        return "eradicated"
    susceptible = _run(reproduction, vaccinated, seasonality, 4 * (SETTLE + YEARS))[::MONTHS, 0]
    years = period(10 * reproduction * susceptible[-64:])
    return f"every {years} years" if years else None


SYSTEM = System(
    {"reproduction": (8.0, 28.0), "vaccinated": (0.0, 1.0), "seasonality": (0.02, 0.2)},
    "series",
    simulate,
    truth,
    "Exact for eradication; else the yearly returns of a hidden variable in a run four times as long",
    noisy=False,
)
