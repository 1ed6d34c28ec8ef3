from phasescout.curiosity.experiment import Experiment
from phasescout.store import hdf5
from phasescout.workflow.job import Job, job


@job(snakemake)
def simulate(job: Job) -> None:
    experiment = Experiment(job.params.experiment)
    points = hdf5.read(job.input.points, "seed points")["points"]
    arrays = {"points": points, "features": experiment.images(points, job.progress)}
    hdf5.write(job.output[0], "seed library", arrays, settings=job.settings, seed=experiment.seed)
