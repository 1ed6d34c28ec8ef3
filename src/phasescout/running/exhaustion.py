"""Knowing when a space of whole numbers and choices has nothing more to show."""

import itertools
import math
from collections import defaultdict
from functools import cached_property

import numpy as np

from phasescout.running.reruns import phases_so_far
from phasescout.study.study import Study

EXACT_RERUNS = 3
"""This many reruns with the very same features show that a model has no noise."""
NOISY_RUNS = 10
"""Of each setting. A second state that one start in four reaches shows among them 19 times in 20."""
FEWEST_RUNS = 60
"""Or `NOISY_RUNS` for each setting, if that is less. The finder needs several runs to see a phase at all."""
MOST_SETTINGS = 100_000
GROWTH = 1.2
"""Finding phases is slow, so after a disagreement the study first grows by this factor."""


class Exhaustion:
    def __init__(self, study: Study) -> None:
        self.study, self._disagreed_at = study, 0

    @cached_property
    def settings(self) -> float:
        """How many the space allows: infinity if they are too many to count."""
        space = self.study.space
        sizes = space.cells.tolist()
        if not all(sizes) or math.prod(sizes) > MOST_SETTINGS:
            return math.inf
        centres = itertools.product(*((np.arange(size) + 0.5) / size for size in sizes))
        return sum(space.allows(np.array(centre)) for centre in centres)

    def is_reached(self, is_seeded: bool) -> bool:
        """Whether every setting has been run, and the runs of each agree."""
        library = self.study.library
        fewest = min(NOISY_RUNS * self.settings, FEWEST_RUNS)
        if len(library) < max(self.settings, fewest, GROWTH * self._disagreed_at):
            return False
        points, at_setting = self.study.space.snap(library.points), defaultdict(list)
        for run in np.setdiff1d(np.arange(len(library)), library.pending).tolist():
            at_setting[points[run].tobytes()].append(run)
        if (groups := list(at_setting.values())) and len(groups) < self.settings:
            return False
        is_exact = all(len({library.features[run].tobytes() for run in runs}) == 1 for runs in groups)
        if is_exact and not is_seeded:
            return sum(len(runs) - 1 for runs in groups if runs[0] not in library.reasons) >= EXACT_RERUNS
        # The search keeps away from a setting that has failed.
        if min((len(runs) for runs in groups if runs[0] not in library.reasons), default=0) < NOISY_RUNS:
            return False
        phase_of = dict(zip(library.good.tolist(), phases_so_far(self.study).labels.tolist(), strict=True))
        if all(len({phase_of.get(run) for run in runs}) == 1 for runs in groups):
            return True
        self._disagreed_at = len(library)
        return False
