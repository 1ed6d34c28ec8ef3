"""From a measurement to the state of the sensor units that hold it."""

import numpy as np
from numba import njit


@njit(error_model="numpy")
def sensor_code(value: float, centre: float, reach: float, bits: int) -> int:
    """The bin of `value` among 2**bits within centre ± reach. The first unit gets the high bit."""
    half = 1 << (bits - 1)
    level = np.int32(min(max((value - centre) * (half / reach) + half, 0.0), 2.0 * half - 1))
    code = 0
    for unit in range(bits):
        code |= ((level >> (bits - 1 - unit)) & 1) << unit
    return code
