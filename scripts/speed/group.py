from phasescout.benchmarks.speed.report import measure_group
from phasescout.tables.writing import write_table
from phasescout.workflow.job import Job, job


@job(snakemake)
def time_group(job: Job) -> None:
    write_table(job.output[0], measure_group(job.wildcards.rows))
