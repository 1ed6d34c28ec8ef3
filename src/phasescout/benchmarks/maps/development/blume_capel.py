"""The Blume–Capel model on a square torus: H = −Σ s s' + Δ Σ s², with s in −1, 0, 1.

Its transition is continuous above the tricritical point and of first order below it. The dense paramagnet and
the one made of vacancies are joined smoothly, so they are one phase.
"""

from functools import cache
from itertools import product

import numpy as np
from numpy.random import Generator
from scipy.optimize import brentq

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.development._labels import agreed
from phasescout.benchmarks.maps.system import System

SIDE = 32
SETTLE, SNAPSHOTS, SWEEPS_BETWEEN = 16, 16, 25
"""The first two are in snapshots."""
ROUNDING = 1 / SIDE
"""Of the transition on this lattice: as a share of the temperature, and in the crystal field."""
STRIPS = (4, 5)
SPINS = np.array([-1, 0, 1])


def simulate(temperature: float, crystal_field: float, rng: Generator) -> Array:
    """(16, 32, 32) spins."""
    spins = np.zeros((SIDE, SIDE), np.int8)
    # Half ordered and half vacant, with a slanted interface, so that either phase can win without nucleating.
    spins[np.add.outer(np.arange(SIDE), np.arange(SIDE)) % SIDE < SIDE // 2] = rng.choice([-1, 1])
    weights = np.exp((np.outer(np.arange(-4, 5), SPINS) - crystal_field * SPINS**2) / temperature)
    return _heat_bath(spins, weights.cumsum(axis=1) / weights.sum(axis=1, keepdims=True), rng)


@kernel()
def _heat_bath(spins: Array, cumulative: Array, rng: Generator) -> Array:
    snapshots = np.empty((SNAPSHOTS, SIDE, SIDE), np.int8)
    for snapshot in range(-SETTLE, SNAPSHOTS):
        for _ in range(SWEEPS_BETWEEN):
            for i, j in np.ndindex(SIDE, SIDE):
                row = 4 + spins[i - 1, j] + spins[i, j - 1] + spins[i + 1 - SIDE, j] + spins[i, j + 1 - SIDE]
                draw = rng.random()
                spins[i, j] = int(draw > cumulative[row, 0]) + int(draw > cumulative[row, 1]) - 1
        if snapshot >= 0:
            snapshots[snapshot] = spins
    return snapshots


def _scaled_gap(width: int, temperature: float, crystal_field: float) -> float:
    """A strip's width over its correlation length, from its transfer matrix."""
    rows = np.array(list(product(SPINS, repeat=width)))
    within = (rows * np.roll(rows, 1, axis=1) - crystal_field * rows**2).sum(axis=1) / 2
    values = np.linalg.eigvalsh(np.exp((rows @ rows.T + np.add.outer(within, within)) / temperature))
    return width * np.log(values[-1] / values[-2])


def critical_field(temperature: float) -> float:
    """Where the scaled gap is the same for two widths."""

    def mismatch(crystal_field: float) -> float:
        narrow, wide = (_scaled_gap(width, temperature, crystal_field) for width in STRIPS)
        return np.log(wide / narrow)

    return brentq(mismatch, 1.9 if temperature < 0.7 else 2.2 - 2 * temperature**2, 2.1, xtol=1e-4)


@cache
def _line() -> tuple[Array, Array]:
    temperatures = np.linspace(0.45, 2.1, 23)
    return temperatures, np.array([critical_field(each) for each in temperatures])


def truth(temperature: float, crystal_field: float) -> str | None:
    return agreed(
        "ferromagnet"
        if crystal_field + shift < np.interp(temperature * (1 + shift), *_line())
        else "paramagnet"
        for shift in (-ROUNDING, ROUNDING)
    )


SYSTEM = System(
    {"temperature": (0.5, 2.0), "crystal_field": (-0.5, 2.5)},
    "snapshots",
    simulate,
    truth,
    "Finite-size scaling of the transfer matrices of strips",
    noisy=True,
)
