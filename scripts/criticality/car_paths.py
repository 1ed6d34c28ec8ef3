import pandas as pd

from phasescout.criticality.climbing import paths
from phasescout.criticality.machine import Machine
from phasescout.store import hdf5
from phasescout.tables.writing import write_table
from phasescout.workflow.job import Job, job


@job(snakemake)
def car_paths(job: Job) -> None:
    agent = int(pd.read_csv(job.input.agents).query("featured")["agent"].item())
    machine = Machine.from_arrays(hdf5.read(job.input.weights[agent], "weights").arrays)
    write_table(job.output[0], paths(machine, job.params.burn_in, job.params.seed, agent))
