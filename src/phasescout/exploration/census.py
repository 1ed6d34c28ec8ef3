"""Counting a growing study's phases now and then, and choosing the runs to repeat with other seeds."""

import math
from dataclasses import dataclass

import numpy as np

from phasescout.arrays import Array
from phasescout.phases.find import embed, find_phases
from phasescout.study import Study

FIRST_CENSUS = 30
GROWTH = 1.3
"""A census whenever the study has grown by this factor keeps the cost per run flat."""
SEEDS = 3
MOST_SHARE = 0.1
"""Of a study's runs, the most that may be reruns. Half is held back for phases that have had none."""
MOST_PER_PHASE = 2 * SEEDS


@dataclass(frozen=True)
class Census:
    runs: Array
    labels: Array

    @property
    def phases(self) -> int:
        return int(self.labels.max(initial=-1)) + 1


def is_due(study: Study) -> bool:
    def stage(runs: int) -> int:
        return -1 if runs < FIRST_CENSUS else int(math.log(runs / FIRST_CENSUS, GROWTH))

    return stage(len(study.library)) > stage(study.ledger.history.plan.first)


def take_census(study: Study) -> Census:
    library, runs = study.library, study.library.good
    return Census(runs, find_phases(library.features[runs], library.points[runs], study.feature_map))


def reruns(study: Study, census: Census) -> Array:
    """The ids to run again, `SEEDS` times each: exemplars of the phases that have been checked least."""
    from phasescout.phases.exemplars import exemplars

    library, repeats = study.library, study.repeats
    phase_of = dict(zip(census.runs.tolist(), census.labels.tolist(), strict=True))
    checked = np.array([phase_of[run] for run in repeats.values() if run in phase_of], int)
    checks = np.bincount(checked, minlength=census.phases)
    phases: list[int] = []
    for phase in np.argsort(checks, kind="stable").tolist():
        share = MOST_SHARE / 2 if checks[phase] else MOST_SHARE
        if checks[phase] < MOST_PER_PHASE and len(repeats) + SEEDS * (len(phases) + 1) <= share * len(
            library
        ):
            phases.append(phase)
    if not phases:
        return np.empty(0, np.int64)
    coordinates = embed(library.features[census.runs], study.feature_map)
    chosen = census.runs[exemplars(coordinates, census.labels, library.points[census.runs])[phases]]
    # A phase that only a rerun has shown is checked through the run which that one repeats.
    originals = dict.fromkeys(repeats.get(run, run) for run in chosen.tolist())
    unspent = [run for run in originals if list(repeats.values()).count(run) < MOST_PER_PHASE]
    return np.repeat(np.array(unspent, np.int64), SEEDS)
