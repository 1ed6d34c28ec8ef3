from phasescout.benchmarks.speed.table import measure_group
from phasescout.store.csv_table import write_table
from phasescout.workflow.job import Job, job


@job(snakemake)
def time_group(job: Job) -> None:
    write_table(job.output[0], measure_group(job.wildcards.rows))
