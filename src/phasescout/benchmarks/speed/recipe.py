"""The paper's way to simulate (Appendix A): `odeint` over all pairs, with output every 0.05."""

import numpy as np
from scipy.integrate import odeint

from phasescout.base.arrays import Array
from phasescout.benchmarks.speed.accuracy import Case
from phasescout.benchmarks.speed.comparison import Timing, timed

OUTPUT_STEP = 0.05


def pulls(couplings: Array, phase_offset: float, pulled: Array, pulling: Array) -> Array:
    return (couplings * np.sin(pulling - pulled[:, None] - phase_offset)).sum(axis=1)


def solve(case: Case) -> tuple[Array, int]:
    """The phases at the case's times, and how often the equations were evaluated."""
    coupling, phase_offset = case.model.interaction(case.parameters)
    size = case.model.population_size
    couplings = np.kron(coupling, np.full((size, size), 1 / size))
    grid = np.arange(round(case.times[-1] / OUTPUT_STEP) + 1) * OUTPUT_STEP
    times = np.union1d(grid.round(9), case.times.round(9))
    phases, report = odeint(
        lambda phases, _: case.start.frequencies + pulls(couplings, phase_offset, phases, phases),
        case.start.phases,
        times,
        full_output=True,
    )
    return phases[np.searchsorted(times, case.times.round(9))], int(report["nfe"][-1])


def estimate(large: Case, small: list[Case]) -> Timing:
    """One run would take up to an hour: time a hundred rows of pairs, and count evaluations on small runs."""
    phases, rows = large.start.phases, 100
    couplings = np.ones((rows, len(phases)))
    some_rows = timed(lambda: pulls(couplings, 1.0, phases[:rows], phases)).seconds
    evaluations = float(np.mean([solve(case)[1] for case in small]))
    return Timing(some_rows * len(phases) / rows * evaluations, 0.0)
