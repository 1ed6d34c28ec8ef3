import numpy as np
import pytest

from phasescout.curiosity import search
from phasescout.curiosity.experiment import Experiment
from phasescout.curiosity.library_file import read_search, write_search
from phasescout.curiosity.survey import read_survey, survey, write_survey
from phasescout.workflow.settings.config import load

SEED_RUNS, ROUND_RUNS = 60, 20


@pytest.fixture(scope="package")
def naive(tmp_path_factory):
    """A small VAE search of the ten-population model."""
    sizes = {"seed_runs": SEED_RUNS, "round_runs": ROUND_RUNS, "training_runs": 40}
    settings = load({"vae": {"epochs": 30}, "systems": {"ten_population": sizes}})
    told = {"experiment": settings.experiment("ten_population", 0), "round_runs": ROUND_RUNS}
    told["method"] = settings.method("ten_population", "vae")
    experiment = Experiment(told["experiment"])
    points = experiment.space.sample(SEED_RUNS, np.random.default_rng(0))
    seeds = {"points": points, "features": experiment.images(points, lambda *_: None)}
    study = search.open_study(experiment, told["method"], seeds)
    list(search.run_rounds(study, experiment.observe, SEED_RUNS, ROUND_RUNS, 2))
    rounds = search.round_of_each(len(study.library), SEED_RUNS, ROUND_RUNS)
    arrays = search.library_arrays(experiment, search.snapshot(study), rounds)
    path = tmp_path_factory.mktemp("naive") / "library.h5"
    write_search(path, arrays, experiment.space.names, told, study.seed)
    return read_search(path)


@pytest.fixture(scope="package")
def surveyed(naive, tmp_path_factory):
    path = tmp_path_factory.mktemp("survey") / "survey.h5"
    write_survey(path, survey(naive, 5, 1, lambda *_: None), seed=0)
    return read_survey(path)
