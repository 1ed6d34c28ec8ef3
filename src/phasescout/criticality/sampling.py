"""A long run at each β: the states that it visits, and what the body does meanwhile."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from phasescout.base.arrays import Array
from phasescout.criticality.bodies.base import Body
from phasescout.criticality.bodies.mountain_car import MountainCar
from phasescout.criticality.kernels import tabulated, track
from phasescout.criticality.kernels.noise import new_key
from phasescout.criticality.machine import Machine
from phasescout.criticality.visits import Visits, merged, tally

STEPS_AT_ONCE = 250_000
MOST_LANES = 24


@dataclass(frozen=True)
class Sample:
    visits: Visits
    heights: Array
    """The height at evenly spaced steps; empty for a body that has none."""
    means: dict[str, float]
    """Of the body's readings."""


def samples(
    body: Body, machine: Machine, betas: Array, steps: int, burn_in: int, fresh_rng: Callable[[], Generator]
) -> Iterator[Sample]:
    """Each β starts from the same place with the same random numbers.

    That keeps differences between neighbouring β, and so the heat capacity, less noisy than the runs are.
    """
    if isinstance(body, MountainCar) and body.fits_table(machine.scaled(betas.max())):
        for first in range(0, len(betas), MOST_LANES):
            yield from _abreast(body, machine, betas[first : first + MOST_LANES], steps, burn_in, fresh_rng())
    else:
        for beta in betas:
            yield _alone(body, machine.scaled(beta), steps, burn_in, fresh_rng())


def _blocks(steps: int) -> list[int]:
    return [min(STEPS_AT_ONCE, steps - done) for done in range(0, steps, STEPS_AT_ONCE)]


def _alone(body: Body, machine: Machine, steps: int, burn_in: int, rng: Generator) -> Sample:
    situation = body.start(machine, rng)
    for block in _blocks(burn_in):
        body.run(machine, situation, block, rng)
    visits, heights, means = [], [], Counter[str]()
    for block in _blocks(steps):
        run = body.run(machine, situation, block, rng)
        visits.append(tally(run.packed, machine.units))
        heights.append(run.readings.get("height", np.empty(0)))
        means.update({name: reading.sum() / steps for name, reading in run.readings.items()})
    return Sample(merged(*visits), np.concatenate(heights), dict(means))


def _abreast(
    body: MountainCar, machine: Machine, betas: Array, steps: int, burn_in: int, rng: Generator
) -> Iterator[Sample]:
    """Side by side, the runs share their random numbers and fill each other's waits for memory."""
    situation = body.start(machine, rng)
    tables = np.stack([tabulated.chances(beta * machine.h, beta * machine.J) for beta in betas])
    rows = np.full(len(betas), tabulated.ROW * int(situation["words"][0]))
    x, v = (np.full(len(betas), value) for value in situation["car"])
    tabulated.drive_abreast(tables, rows, x, v, burn_in, new_key(rng))
    runs = tabulated.drive_abreast(tables, rows, x, v, steps, new_key(rng))
    for histogram, positions, speed, left, right in zip(*runs, strict=True):
        heights = track.height(positions)
        means = {"speed": speed / steps, "left_top": left / steps, "right_top": right / steps}
        yield Sample(Visits.from_histogram(histogram), heights, means | {"height": heights.mean()})
