"""Running one machine at many inverse temperatures β."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from phasescout.base.arrays import stream
from phasescout.criticality.bodies.base import Body
from phasescout.criticality.machine import Machine
from phasescout.criticality.sampling import Sample, samples
from phasescout.criticality.settings import Sweep
from phasescout.criticality.sweep_record import MOST_UNITS_IN_A_HISTOGRAM, Point, SweepRecord
from phasescout.criticality.thermodynamics import entropy_and_heat_capacity
from phasescout.criticality.visits import MOST_UNSEEN


def stages_of_sweep(
    body: Body, machine: Machine, sweep: Sweep, seed: int, agent: int = 0, resume: SweepRecord | None = None
) -> Iterator[SweepRecord]:
    """The record after each β. The last one is complete."""
    record = resume or SweepRecord((), machine.sensors, machine.motors, machine.units)
    betas = np.geomspace(sweep.lowest, sweep.highest, sweep.count)[record.done :]
    if not len(betas):
        yield record
        return
    runs = samples(body, machine, betas, sweep.steps, sweep.burn_in, partial(stream, seed, "sweep", agent))
    for beta, sample in zip(betas, runs, strict=True):
        record = replace(record, points=(*record.points, _point(machine, beta, sample)))
        yield record


def _point(machine: Machine, beta: float, sample: Sample) -> Point:
    visits = sample.visits
    entropy, heat_capacity = entropy_and_heat_capacity(machine.scaled(beta), visits)
    measures = sample.means | {
        "beta": beta,
        "path_entropy": entropy,
        "local_heat_capacity": heat_capacity,
        "distinct": len(visits.counts),
        "unseen": visits.unseen,
    }
    if len(sample.heights):
        measures["lower_quartile"], measures["upper_quartile"] = np.quantile(sample.heights, [0.25, 0.75])
    worth_keeping = machine.units <= MOST_UNITS_IN_A_HISTOGRAM or visits.unseen <= MOST_UNSEEN
    return Point(measures, visits if worth_keeping else None)
