"""Whether a flow's largest Lyapunov exponent is positive."""

from collections.abc import Callable

import numpy as np

from phasescout.base.arrays import Array

Flow = Callable[[Array, int], Array]
"""From a state and a number of samples to the (samples, variables) that follow it."""

SEPARATION = 1e-9
CHAOS = 1e5
"""The growth of a separation that no neutral direction can give."""


def diverges(flow: Flow, state: Array, samples: int) -> bool:
    """Whether two neighbouring states part exponentially."""
    return bool(np.abs(flow(state, samples) - flow(state + SEPARATION, samples)).max() > CHAOS * SEPARATION)
