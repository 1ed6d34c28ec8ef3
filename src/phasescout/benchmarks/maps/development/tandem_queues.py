"""Two queues in a row, with Poisson arrivals and exponential service. A queue overflows or it does not."""

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.benchmarks.maps.system import System

DURATION = 3000
ROUNDING = 2 / np.sqrt(DURATION)
"""A smaller excess of inflow builds no longer a queue in one run than chance does."""


def simulate(arrival: float, first_service: float, second_service: float, rng: Generator) -> list[Array]:
    """The times at which jobs arrive, leave the first server, and leave the second. The knobs are rates."""
    times = [np.sort(rng.uniform(0, DURATION, rng.poisson(arrival * DURATION)))]
    for rate in (first_service, second_service):
        service = rng.exponential(1 / rate, len(times[0]))
        work = service.cumsum()
        # Lindley's recursion, leave = max(arrive, the last job's leave) + service, in closed form.
        times.append(work + np.maximum.accumulate(times[-1] - (work - service)))
    return [each[each < DURATION] for each in times]


def truth(arrival: float, first_service: float, second_service: float) -> str | None:
    first, second = arrival - first_service, min(arrival, first_service) - second_service
    if min(abs(first), abs(second)) < ROUNDING:
        return None
    return ("stable", "first overflows", "second overflows", "both overflow")[(first > 0) + 2 * (second > 0)]


SYSTEM = System(
    {"arrival": (0.4, 1.6), "first_service": (0.5, 1.5), "second_service": (0.5, 1.5)},
    "events",
    simulate,
    truth,
    "Exact: a server passes on the smaller of its inflow and its rate",
    noisy=True,
)
