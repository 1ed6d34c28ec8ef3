from phasescout.criticality.bodies.factory import make_body
from phasescout.criticality.machine import Machine
from phasescout.criticality.settings import Sweep
from phasescout.criticality.sweep_record import SweepRecord
from phasescout.criticality.sweeping import stages_of_sweep
from phasescout.store import hdf5
from phasescout.workflow.job import Job, job
from phasescout.workflow.steps.timed_checkpoints import last_stage


@job(snakemake)
def beta_sweep(job: Job) -> None:
    body, sweep, seed = make_body(job.params.body), Sweep(**job.params.sweep), job.params.seed
    machine = Machine.from_arrays(hdf5.read(job.input.weights, "weights").arrays)
    saved = job.resume()
    resume = SweepRecord.from_arrays(saved) if saved else None
    stages = stages_of_sweep(body, machine, sweep, seed, int(job.wildcards.agent), resume)
    record = last_stage(job, stages, sweep.count)
    hdf5.write(job.output[0], "sweep", record.arrays(), settings=job.settings, seed=seed)
