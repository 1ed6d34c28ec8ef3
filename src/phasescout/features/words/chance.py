"""The order that scattered angles show by chance."""

import math

FEWEST = 12
"""Fewer units than this look ordered so often that disorder cannot be told."""
SLIGHT = 0.1
"""An order below this is none, however many units there are."""


def chance_order(count: float) -> float:
    """The mean of so many random unit vectors is this long in one frame of fifty (Rayleigh)."""
    return max(2 / math.sqrt(count), SLIGHT)
