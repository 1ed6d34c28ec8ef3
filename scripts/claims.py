from dataclasses import replace

from phasescout.tables.claims import read_claims, write_claims
from phasescout.workflow.job import Job, job


@job(snakemake)
def claims(job: Job) -> None:
    stamp = {
        paper: " [not at the paper's settings]" * altered for paper, altered in job.params.altered.items()
    }
    rows = read_claims(job.input.curiosity, job.input.criticality)
    write_claims(job.output[0], [replace(row, measured=row.measured + stamp[row.paper]) for row in rows])
