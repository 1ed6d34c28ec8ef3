from phasescout.base.arrays import stream
from phasescout.criticality.bodies.factory import sensors_and_motors
from phasescout.criticality.machine import untrained_machine
from phasescout.store import hdf5
from phasescout.workflow.job import Job, job


@job(snakemake)
def untrained_agent(job: Job) -> None:
    rng = stream(job.params.seed, "untrained", int(job.wildcards.agent))
    sensors, motors = sensors_and_motors(job.params.body)
    machine = untrained_machine(sensors, job.params.neurons, motors, rng)
    hdf5.write(job.output[0], "weights", machine.arrays(), settings=job.settings, seed=job.params.seed)
