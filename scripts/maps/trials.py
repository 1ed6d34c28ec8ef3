from phasescout.benchmarks.maps.records import record_maps
from phasescout.benchmarks.maps.truths import read_truth
from phasescout.workflow.job import Job, job


@job(snakemake)
def trials(job: Job) -> None:
    record_maps(job.output[0], job.wildcards.system, read_truth(job.input.truth), job.settings, job.progress)
