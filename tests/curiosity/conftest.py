from functools import cache

import pytest

from phasescout.base.arrays import stream
from phasescout.curiosity import search as searching
from phasescout.curiosity.experiment import Experiment
from phasescout.curiosity.library_file import read_search, write_search
from phasescout.workflow.settings.config import load

SEED_RUNS, ROUND_RUNS, ROUNDS = 30, 15, 2


@pytest.fixture(scope="session")
def small_search(tmp_path_factory):
    """A real search of 60 runs, by system, method and replicate."""
    sizes = {"seed_runs": SEED_RUNS, "round_runs": ROUND_RUNS, "rounds": ROUNDS, "training_runs": SEED_RUNS}
    near_chimeras = {"ranges": {"A": [0, 0.6], "beta": [0, 0.2]}}
    settings = load(
        {"systems": {"uniform": sizes, "chimera": sizes | near_chimeras, "three_population": sizes}}
    )

    @cache
    def run(system, method="random_projection", replicate=0):
        experiment = Experiment(settings.experiment(system, replicate))
        points = experiment.space.sample(SEED_RUNS, stream(experiment.seed, "seed library"))
        seed_library = {"points": points, "features": experiment.images(points, lambda done, total: None)}
        study = searching.open_study(experiment, settings.method(system, method), seed_library)
        list(searching.run_rounds(study, experiment.observe, SEED_RUNS, ROUND_RUNS, ROUNDS))
        rounds = searching.round_of_each(len(study.library), SEED_RUNS, ROUND_RUNS)
        arrays = searching.library_arrays(experiment, searching.snapshot(study), rounds)
        made_by = {"experiment": experiment.settings, "method": settings.method(system, method), **sizes}
        path = tmp_path_factory.mktemp("search") / "library.h5"
        write_search(path, arrays, experiment.space.names, made_by, study.seed)
        return read_search(path)

    return run
