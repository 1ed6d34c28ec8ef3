from phasescout.benchmarks.maps.report import make_tables, read_maps
from phasescout.tables.writing import write_tables
from phasescout.workflow.job import Job, job


@job(snakemake)
def tables(job: Job) -> None:
    write_tables(job.output, make_tables(read_maps(job.params.systems, job.input.truths, job.input.found)))
