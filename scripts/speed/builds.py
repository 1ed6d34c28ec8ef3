from dataclasses import asdict
from pathlib import Path

from pandas import DataFrame

from phasescout.benchmarks.speed.builds import measure_builds
from phasescout.benchmarks.speed.report import as_table
from phasescout.tables.writing import write_table
from phasescout.workflow.job import Job, job
from phasescout.workflow.settings.config import load


@job(snakemake)
def time_builds(job: Job) -> None:
    rows, usages = measure_builds(load(job.params.settings), job.threads, Path(snakemake.log.build))
    write_table(job.output[0], as_table(rows).join(DataFrame(map(asdict, usages))))
