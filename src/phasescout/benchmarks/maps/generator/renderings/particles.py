"""Sixty particles with an angle each."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.generator.hidden import State
from phasescout.benchmarks.maps.generator.renderings.shapes import TURN, Render, gathered

TIMES = np.arange(48)[:, None]
PARTICLES = 60
RING = 3.5
"""Five clumps on it are 4.1 apart, and none reaches further than 1.35 from its centre."""


def clumps(rng: Generator) -> Render:
    """As many clumps as the count, which mill. The strength is how well the angles align."""
    members = rng.permutation(PARTICLES)
    radii, bearings = np.sqrt((members + 0.5) / PARTICLES), rng.uniform(0, TURN, PARTICLES)
    starts, spins = TURN * rng.permutation(PARTICLES) / PARTICLES, rng.uniform(0.5, 1.5, PARTICLES)

    def render(state: State, rng: Generator) -> Array:
        milling, size, stretch, level, spinning = state.dials
        # The rim lags behind the middle, so that neighbours change.
        round_centre = np.exp(1j * (bearings + 0.25 * np.exp(0.4 * milling) * (1.5 - radii) * TIMES))
        ellipse = round_centre + 0.25 * (1 + np.tanh(stretch)) * round_centre.conj()
        centres = RING * np.exp(1j * TURN * members / state.count)
        heading = TURN * rng.random()
        places = (centres + (0.65 + 0.25 * np.tanh(size)) * radii * ellipse) * np.exp(1j * heading)
        free = starts + 0.4 * np.exp(0.4 * spinning) * spins * TIMES
        angles = heading + gathered(free, np.tanh(state.strength * np.exp(0.3 * level)))
        return np.stack([places.real, places.imag, angles], axis=-1)

    return render
