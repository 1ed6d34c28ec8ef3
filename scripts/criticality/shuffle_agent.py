from phasescout.criticality.bodies.factory import make_body
from phasescout.criticality.controls import shuffled_machine
from phasescout.criticality.machine import Machine
from phasescout.criticality.settings import Training
from phasescout.store import hdf5
from phasescout.workflow.job import Job, job


@job(snakemake)
def shuffle_agent(job: Job) -> None:
    body, training, seed = make_body(job.params.body), Training(**job.params.training), job.params.seed
    trained = Machine.from_arrays(hdf5.read(job.input.trained, "weights").arrays)
    machine = shuffled_machine(body, trained, training, seed, int(job.wildcards.agent))
    hdf5.write(job.output[0], "weights", machine.arrays(), settings=job.settings, seed=seed)
