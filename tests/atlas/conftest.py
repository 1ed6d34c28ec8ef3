"""Studies whose true phases are known exactly, so that the atlas is tested apart from the search."""

import numpy as np
import pytest

from phasescout.api.study import Study
from phasescout.features.protocol import Entry, FeatureMap


class Given(FeatureMap):
    """An observation is its true phase, and then an entry that means nothing."""

    kind = "vector"

    def __init__(self, name="level"):
        self.name = name

    def __call__(self, observation):
        return np.asarray(observation, float)

    def entries(self, size):
        return [Entry(self.name), Entry("noise")]

    def regimes(self, features):
        return np.array([f"{self.name} {level:.0f}" for level in features[:, 0]])


def make_study(ranges, truth, runs=300, name="level", **options):
    """`truth` takes a run's parameters, and gives its phase, or the reason why it fails."""
    study = Study(ranges, observes=Given(name), **({"strategy": "random"} | options))
    rng = np.random.default_rng(0)
    for run in study.ask(runs):
        outcome = truth(run.parameters)
        if isinstance(outcome, str):
            study.fail(run.id, outcome)
        else:
            study.tell(run.id, [float(outcome), rng.random()])
    return study


@pytest.fixture(scope="session")
def study_of():
    return make_study
