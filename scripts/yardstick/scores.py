from phasescout.benchmarks.search.report import make_tables
from phasescout.store.csv_table import write_tables
from phasescout.workflow.job import Job, job


@job(snakemake)
def scores(job: Job) -> None:
    write_tables(job.output, make_tables(job.input.trials))
