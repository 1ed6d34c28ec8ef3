from pandas import DataFrame

from phasescout.benchmarks.speed.accuracy import accuracy_row
from phasescout.tables.writing import write_table
from phasescout.workflow.job import Job, job


@job(snakemake)
def accuracy(job: Job) -> None:
    write_table(job.output[0], DataFrame([accuracy_row(job.wildcards.system, job.params.points)]))
