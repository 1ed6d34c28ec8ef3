from phasescout.criticality.climbing import random_climbers
from phasescout.tables.writing import write_table
from phasescout.workflow.job import Job, job


@job(snakemake)
def random_agents(job: Job) -> None:
    write_table(job.output[0], random_climbers(job.params.agents, job.params.neurons, job.params.seed))
