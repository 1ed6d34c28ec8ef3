from phasescout.curiosity.breather import find_breathers, write_findings
from phasescout.curiosity.library_file import read_search
from phasescout.workflow.job import Job, job


@job(snakemake)
def find(job: Job) -> None:
    search = read_search(job.input.library)
    write_findings(job.output[0], find_breathers(search, job.progress), search.seed)
