"""Three signatures that together tell the paper's trained agents from agents that never learnt."""

import math
from typing import Any

ACCEPTED = {"zipf_slope": (-1.25, -0.95), "peak_beta": (0.5, 1.15), "peak_height": (0.37, math.inf)}
"""Chosen for six neurons in the mountain car. The peak is that of the spline."""


def passes(measured: Any) -> dict[str, Any]:
    """Whether each signature is within its range, for one agent or for a table of them."""
    return {
        name: (low <= measured[name]) & (measured[name] <= high) for name, (low, high) in ACCEPTED.items()
    }
