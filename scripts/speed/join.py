import pandas as pd

from phasescout.tables.writing import write_table
from phasescout.workflow.job import Job, job


@job(snakemake)
def join(job: Job) -> None:
    write_table(job.output[0], pd.concat(map(pd.read_csv, job.input.parts)))
