from phasescout.benchmarks.maps.table import system
from phasescout.benchmarks.maps.truths import true_map, write_truth
from phasescout.workflow.job import Job, job


@job(snakemake)
def truth(job: Job) -> None:
    write_truth(job.output[0], true_map(system(job.wildcards.system), job.params.probes))
