"""Counting a growing study's phases now and then, and choosing the runs to repeat with other seeds."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.find import embed, find_phases
from phasescout.study.study import Study

FIRST_CENSUS = 30
GROWTH = 1.3
"""A census whenever the study has grown by this factor keeps the cost per run flat."""
SEEDS = 3
MOST_SHARE = 0.1
"""Of a study's runs, the most that may be reruns."""
RESERVED_SHARE = 0.03
"""The part of that which is held back for phases that have had none."""
MOST_PER_PHASE = 3 * SEEDS
FIRST_CONTEST = 60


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

    return stage(len(study.library)) > stage(study.planned_at)


def take_census(study: Study) -> Census:
    library, runs = study.library, study.library.good
    return Census(runs, find_phases(library.features[runs], library.points[runs], study.feature_map))


def reruns(study: Study, census: Census) -> Array:
    """The ids to run again, `SEEDS` times each, from the phases that have been checked least."""
    repeats = study.repeats
    allowance = MOST_SHARE * len(study.library) - len(repeats)
    if not census.phases or allowance < SEEDS:
        return np.empty(0, np.int64)
    phase_of = dict(zip(census.runs.tolist(), census.labels.tolist(), strict=True))
    checked = np.array([phase_of[run] for run in repeats.values() if run in phase_of], int)
    checks = np.bincount(checked, minlength=census.phases)
    rows, times = _candidates(study, census, checks), Counter(repeats.values())
    chosen: list[int] = []
    for phase in np.argsort(checks, kind="stable").tolist():
        reserve = RESERVED_SHARE * len(study.library) if checks[phase] else 0
        if rows[phase] < 0 or SEEDS * (len(chosen) + 1) > allowance - reserve:
            continue
        # A phase that only a rerun has shown is checked through the run which that one repeats.
        run = int(census.runs[rows[phase]])
        run = repeats.get(run, run)
        if run not in chosen and max(checks[phase], times[run]) < MOST_PER_PHASE:
            chosen.append(run)
    return np.repeat(np.array(chosen, np.int64), SEEDS)


def _candidates(study: Study, census: Census, checks: Array) -> Array:
    """A row of the census for each phase, or -1.

    First a typical run; later one where behaviours mix, which is where attractors may coexist.
    """
    from phasescout.phases.exemplars import contested, exemplars

    coordinates = embed(study.library.features[census.runs], study.feature_map)
    runs = coordinates, census.labels, study.library.points[census.runs]
    doubtful = contested(*runs) if len(census.runs) >= FIRST_CONTEST else -1
    return np.where(checks == 0, exemplars(*runs), doubtful)
