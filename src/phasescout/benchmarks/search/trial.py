"""One search on one system with one seed."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array
from phasescout.benchmarks.search.labelled_system import LabelledSystem, Outcome
from phasescout.phases.find import find_phases
from phasescout.space.space import Space
from phasescout.strategies.library import Library
from phasescout.strategies.protocol import Strategy
from phasescout.study.study import Study

NO_PHASE = -1


@dataclass(frozen=True)
class Trial:
    library: Library
    phases: Array
    """The true phase of each run."""
    behaviours: Array
    choosing_seconds: float
    """CPU time per run spent in `Study.ask`."""


def run_trial(
    labelled: LabelledSystem, strategy: Strategy, seed: int, runs: int, reveal: bool = False
) -> Trial:
    """The system gives features, perhaps kept from an earlier run, so the study takes them as they are."""

    def named(features: Array) -> dict[str, float]:
        return dict(zip(labelled.feature_map.names(len(features)), features.tolist(), strict=True))

    study = Study(
        labelled.problem.ranges,
        observes=np.asarray if reveal else named,
        strategy=strategy,
        seed=seed,
        keep_mb=0,
    )
    outcomes: list[Outcome] = []
    seconds = 0.0
    while len(outcomes) < runs:
        started = time.process_time()
        batch = study.ask(min(strategy.batch, runs - len(outcomes)))
        seconds += time.process_time() - started
        for run in batch:
            outcomes.append(labelled.run(run.parameters, seed, reveal))
            study.tell(run.id, outcomes[-1].features)
    phases, behaviours = np.array([(outcome.phase, outcome.behaviour) for outcome in outcomes]).T
    return Trial(study.library, phases, behaviours, seconds / runs)


def atlas_phases(labelled: LabelledSystem, library: Library, budgets: Sequence[int]) -> Array:
    """(budgets, largest budget): the phase that an atlas of the first runs gives each of them."""
    found = np.full((len(budgets), max(budgets)), NO_PHASE)
    for row, budget in zip(found, budgets, strict=True):
        good = library.accepted[library.accepted < budget]
        features = labelled.feature_map.read(library.features[good], library.feature_names)
        row[good] = find_phases(features, library.points[good], Space(labelled.problem.ranges)).labels
    return found
