"""The scout strategy on one of the paper's models.

It watches the phases through its own feature map. The paper's image of each run is kept beside that,
since the figures compare all methods by their images.
"""

from collections.abc import Mapping

import numpy as np

from phasescout.base.arrays import Array, Arrays
from phasescout.curiosity import search
from phasescout.curiosity.experiment import Experiment
from phasescout.features.table import feature_map
from phasescout.phases.find import embed
from phasescout.strategies.scout import ScoutStrategy
from phasescout.study.study import Study

WATCHED_TIMES = 180
"""At least this many, among which are the times of the image."""


class ScoutSearch:
    def __init__(self, experiment: Experiment, seed_library: Arrays, resumed: Arrays | None) -> None:
        self.experiment = experiment
        gaps = len(experiment.sample_times) - 1
        self._stride = -(-WATCHED_TIMES // gaps)
        self._times = experiment.last_quarter(gaps * self._stride + 1)

        observes, seed = feature_map("phases"), search.method_seed(experiment, "scout")
        self.study = Study(
            experiment.ranges, observes=observes, strategy=ScoutStrategy(observes, seed), seed=seed
        )
        if resumed is None:
            points = seed_library["points"]
            features = [
                observes(self._watch(run, experiment.space.decode(p))) for run, p in enumerate(points)
            ]
            resumed = {"points": points, "features": np.array(features), "images": seed_library["features"]}
        search.refill(self.study, resumed)
        self._images = list(resumed["images"])

    def _watch(self, run: int, parameters: Mapping[str, float]) -> Array:
        return self.experiment.model.simulate(parameters, self.experiment.start(run), self._times)

    def observe(self, run: int, parameters: Mapping[str, float]) -> Array:
        phases = self._watch(run, parameters)
        self._images.append(self.experiment.image(phases[:: self._stride]))
        return phases

    def snapshot(self) -> Arrays:
        return search.snapshot(self.study) | {"images": np.array(self._images)}

    def result(self) -> Arrays:
        arrays = self.snapshot()
        arrays["scout_features"], arrays["features"] = arrays["features"], arrays.pop("images")
        return arrays | {"latent": embed(arrays["scout_features"], self.study.feature_map)}
