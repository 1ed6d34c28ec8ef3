from phasescout.curiosity.experiment import Experiment
from phasescout.curiosity.search import open_study, retrain
from phasescout.store import hdf5
from phasescout.workflow.job import Job, job


@job(snakemake)
def train_reducer(job: Job) -> None:
    seed_library = hdf5.read(job.input.seed, "seed library").arrays
    study = open_study(Experiment(job.params.experiment), job.params.method, seed_library)
    retrain(study)
    hdf5.write(job.output[0], "reducer", study.strategy.state(), settings=job.settings, seed=study.seed)
