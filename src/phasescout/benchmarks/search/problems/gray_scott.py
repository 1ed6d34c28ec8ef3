"""Gray–Scott: uniform or patterned, moving or still, and the shape of a still pattern."""

import numpy as np
from scipy import ndimage

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.problem import Parameters, Problem
from phasescout.systems import gray_scott

ELONGATED = 2.0
"""A domain's area over that of the widest disc inside it. Two discs that touch reach this."""


def share_in_discs(mask: Array) -> float:
    """The share of a mask on the torus that lies in round domains."""
    tiled = np.tile(mask, (3, 3))
    domains, count = ndimage.label(tiled)
    radius = np.zeros(count + 1)
    np.maximum.at(radius, domains.ravel(), ndimage.distance_transform_edt(tiled).ravel())
    is_round = np.bincount(domains.ravel()) < ELONGATED * np.pi * radius**2
    middle = domains[len(mask) : -len(mask), len(mask) : -len(mask)]
    return is_round[middle[mask]].mean()


def label(parameters: Parameters, observation: Array) -> str:
    v = observation[-1]
    if np.ptp(v) < 0.01:
        return "empty" if v.mean() < 0.01 else "filled"
    if np.corrcoef(v.ravel(), observation[-4].ravel())[0, 1] < 0.7:
        return "turbulence"
    rich = v > (v.min() + v.max()) / 2
    minority, round_phase = (rich, "spots") if rich.mean() < 0.5 else (~rich, "holes")
    return round_phase if share_in_discs(minority) > 0.5 else "stripes"


PROBLEM = Problem(
    ranges=gray_scott.RANGES,
    observes="field",
    simulate=lambda parameters, rng: gray_scott.simulate(parameters["F"], parameters["k"], rng),
    phases=("empty", "filled", "spots", "stripes", "holes", "turbulence"),
    label=label,
    cells={"F": 60, "k": 72},
    slow=True,
)
