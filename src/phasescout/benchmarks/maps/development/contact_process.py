"""The contact process on a ring: a sick site recovers, or infects one of its two neighbours."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.base.compiled import kernel
from phasescout.benchmarks.maps.system import System

SITES = 256
SETTLE, FRAMES, FRAME_TIME = 100, 100, 3.0
CRITICAL = 3.29785
ROUNDING = 0.06
"""So near the critical ratio, an outbreak's fate takes longer to show than a run lasts."""


def simulate(infection: float, recovery: float, rng: Generator) -> Array:
    """(100, 256): 1 where a site is sick, in the second half of a run that starts with all of them sick."""
    attempts = rng.poisson(SITES * FRAME_TIME * (infection + recovery), SETTLE + FRAMES)
    return _spread(attempts, recovery / (infection + recovery), rng)[SETTLE:]


@kernel()
def _spread(attempts: Array, recovers: float, rng: Generator) -> Array:
    movie, sick = np.empty((len(attempts), SITES), np.int8), np.ones(SITES, np.int8)
    for frame in range(len(attempts)):
        for _ in range(attempts[frame]):
            draw = rng.random() * SITES  # its whole part picks, and its fraction decides
            site = int(draw)
            chance = draw - site
            infects = chance >= recovers
            target = (site + infects * (2 * (chance < (1 + recovers) / 2) - 1)) % SITES
            sick[target] = infects * (sick[target] | sick[site])
        movie[frame] = sick
    return movie


def truth(infection: float, recovery: float) -> str | None:
    excess = infection / recovery / CRITICAL - 1
    if abs(excess) < ROUNDING:
        return None
    return "endemic" if excess > 0 else "extinct"


SYSTEM = System(
    {"infection": (0.0, 8.0), "recovery": (0.5, 2.0)},
    "field",
    simulate,
    truth,
    "The critical ratio of infection to recovery, 3.29785",
    noisy=True,
)
