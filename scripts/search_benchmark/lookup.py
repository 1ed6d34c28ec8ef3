from phasescout.benchmarks.search.lookup import tabulate
from phasescout.benchmarks.search.problem import problem
from phasescout.workflow.job import Job, job


@job(snakemake)
def lookup(job: Job) -> None:
    tabulate(problem(job.wildcards.system), job.params.fineness, job.output[0], job.progress)
