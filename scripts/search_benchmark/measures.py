from phasescout.benchmarks.search.report import make_tables
from phasescout.tables.writing import write_tables
from phasescout.workflow.job import Job, job


@job(snakemake)
def measures(job: Job) -> None:
    write_tables(job.output, make_tables(job.input.trials))
