"""From a measurement to the state of the sensor units that hold it."""

import numpy as np
from numba import njit

ON_THE_EDGE = 1e-9
"""A value on the edge of two bins, as that of a car at rest is, takes the upper one whatever the rounding."""


@njit(error_model="numpy")
def sensor_code(value: float, centre: float, reach: float, bits: int) -> int:
    """The bin of `value` among 2**bits within centre ± reach. The first unit gets the high bit."""
    half = 1 << (bits - 1)
    place = min(max((value - centre) * (half / reach) + (half + ON_THE_EDGE), 0.0), 2.0 * half - 1)
    level = int(np.int32(place))  # vector lanes convert to 32 bits only
    code = 0
    for unit in range(bits):
        code |= ((level >> (bits - 1 - unit)) & 1) << unit
    return code
