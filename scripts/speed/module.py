from pathlib import Path

from phasescout.benchmarks.speed.report import printed_by
from phasescout.workflow.job import Job, job


@job(snakemake)
def time_module(job: Job) -> None:
    Path(job.output[0]).write_text(printed_by(job.wildcards.module), encoding="utf-8")
