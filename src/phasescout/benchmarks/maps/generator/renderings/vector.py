"""The hidden variables themselves, or mixtures of them."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.generator.hidden import DIALS, State
from phasescout.benchmarks.maps.generator.renderings.shapes import Render
from phasescout.benchmarks.maps.generator.surfaces import rotation

VARIABLES = DIALS + 2


def readings(rng: Generator) -> Render:
    """7 to 12 values. The mixture keeps lengths, so it hides nothing under the noise."""
    size = int(rng.integers(VARIABLES, 13))
    mixture = (rotation(rng, size) if rng.random() < 0.5 else rng.permutation(np.eye(size)))[:, :VARIABLES]

    def render(state: State, rng: Generator) -> Array:
        return mixture @ np.array([*state.dials, state.strength, state.count])

    return render
