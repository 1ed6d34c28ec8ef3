from phasescout.benchmarks.search.records import record_trials
from phasescout.workflow.job import Job, job


@job(snakemake)
def trials(job: Job) -> None:
    record_trials(job.output[0], job.wildcards.system, job.input.table or None, job.settings, job.progress)
