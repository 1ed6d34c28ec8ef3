"""Whether a border is a jump, by all the features that show it. One ratio or shape can jump at an onset."""

import numpy as np

from phasescout.base.arrays import Array
from phasescout.phases.kernels.steps import LEAP
from phasescout.phases.layout import RESOLUTION
from phasescout.phases.protocol import Border, Kind
from phasescout.phases.splits import Runs
from phasescout.phases.steps import EXACT, SUDDEN, Steps
from phasescout.phases.views import views_of

ROUNDED = 0.4 * RESOLUTION
"""A search sets runs even within a jump that a finite run rounds. It is then no wider than this."""


def kind_of(border: Border, runs: Runs, side: Array) -> Kind:
    if border.kind is Kind.CROSSOVER or not border.witnesses.any():
        return border.kind
    steps = Steps.along(runs, views_of(np.eye(len(runs.trust))[border.witnesses], runs).plain(), side)
    # At a kink the two sides have one level, and a leap is the ratio of two chance numbers.
    is_sudden = ((steps.verdicts[..., LEAP] >= SUDDEN) | (steps.width <= ROUNDED)) & (steps.contrast > 1)
    is_exact = is_sudden & (steps.contrast >= EXACT) & (steps.trust > 1)
    is_count = is_exact[border.weights[border.witnesses] != 0].any()
    return Kind.JUMP if is_count or 2 * is_sudden.sum() >= is_sudden.size else Kind.CONTINUOUS
