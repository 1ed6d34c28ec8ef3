from dataclasses import asdict
from pathlib import Path

from phasescout.benchmarks.speed.builds import measure_build
from phasescout.benchmarks.speed.report import as_table
from phasescout.tables.writing import write_table
from phasescout.workflow.job import Job, job
from phasescout.workflow.settings.config import load


@job(snakemake)
def time_build(job: Job) -> None:
    settings = load(job.params.settings)
    row, usage = measure_build(job.wildcards.target, settings, job.threads, Path(snakemake.log.build))
    write_table(job.output[0], as_table([row]).assign(**asdict(usage)))
