from phasescout.base.arrays import stream
from phasescout.curiosity.experiment import Experiment
from phasescout.store import hdf5
from phasescout.workflow.job import Job, job


@job(snakemake)
def seed(job: Job) -> None:
    experiment = Experiment(job.params.experiment)
    points = experiment.space.sample(job.params.seed_runs, stream(experiment.seed, "seed library"))
    hdf5.write(job.output[0], "seed points", {"points": points}, settings=job.settings, seed=experiment.seed)
