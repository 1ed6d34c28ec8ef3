from phasescout.criticality.bodies.factory import make_body
from phasescout.criticality.learning import Pupil, stages_of_training
from phasescout.criticality.settings import Training
from phasescout.store import hdf5
from phasescout.workflow.job import Job, job
from phasescout.workflow.steps.timed_checkpoints import last_stage


@job(snakemake)
def train_agent(job: Job) -> None:
    body, training, seed = make_body(job.params.body), Training(**job.params.training), job.params.seed
    saved = job.resume()
    resume = Pupil.from_arrays(saved) if saved else None
    stages = stages_of_training(body, job.params.neurons, training, seed, int(job.wildcards.agent), resume)
    machine = last_stage(job, stages, training.trials).machine
    hdf5.write(job.output[0], "weights", machine.arrays(), settings=job.settings, seed=seed)
