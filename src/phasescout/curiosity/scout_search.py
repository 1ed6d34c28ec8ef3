"""The scout strategy on one of the paper's models.

It watches the phases through its own feature map. The paper's image of each run is made at the end,
since the figures compare all methods by their images.
"""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from phasescout.base.arrays import Array, Arrays
from phasescout.curiosity import search
from phasescout.curiosity.experiment import Experiment
from phasescout.phases.coordinates import embed
from phasescout.study.study import Study

WATCHED_TIMES = 181


class ScoutSearch:
    def __init__(self, experiment: Experiment, seed_library: Arrays) -> None:
        self.experiment, self.seed_library = experiment, seed_library
        self._times = experiment.last_quarter(WATCHED_TIMES)

    def open_study(self, path: Path | None = None) -> Study:
        """It goes on from its folder, or else from the points of the seed library."""
        seed, points = search.method_seed(self.experiment, "scout"), self.seed_library["points"]
        study = Study(self.experiment.ranges, observes="phases", seed=seed, path=path, **search.OPTIONS)
        if not len(study.library):
            watched = (self.observe(run, study.space.decode(point)) for run, point in enumerate(points))
            study.inherit(points, [study.measure(phases) for phases in watched], np.ones(len(points), bool))
        return study

    def observe(self, run: int, parameters: Mapping[str, float]) -> Array:
        return self.experiment.model.simulate(parameters, self.experiment.start(run), self._times)

    def result(self, study: Study) -> Arrays:
        arrays = search.snapshot(study)
        arrays["scout_features"] = arrays["features"]
        arrays["features"] = self.experiment.images(arrays["points"], lambda done, total: None)
        return arrays | {
            "latent": embed(study.feature_map.read(arrays["scout_features"], study.library.feature_names))
        }
