from phasescout.benchmarks.search.tuning import tune
from phasescout.tables.writing import write_table
from phasescout.workflow.job import Job, job


@job(snakemake)
def tuning(job: Job) -> None:
    tables = dict(zip(job.params.systems, job.input.tables, strict=True))
    write_table(job.output[0], tune(tables, job.params.budget, job.progress))
