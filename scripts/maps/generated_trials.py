from phasescout.benchmarks.maps.generated import try_generated
from phasescout.tables.writing import write_table
from phasescout.workflow.job import Job, job


@job(snakemake)
def generated_trials(job: Job) -> None:
    write_table(job.output[0], try_generated(job.wildcards.kind, **job.settings, progress=job.progress))
