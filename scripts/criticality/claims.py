import pandas as pd

from phasescout.criticality.claims import paper_claims
from phasescout.tables.claims import write_claims
from phasescout.workflow.job import Job, job


@job(snakemake)
def claims(job: Job) -> None:
    write_claims(job.output[0], paper_claims(pd.read_csv(job.input.agents), pd.read_csv(job.input.climbers)))
