from phasescout.curiosity.library_file import read_search
from phasescout.curiosity.survey import survey, write_survey
from phasescout.workflow.job import Job, job


@job(snakemake)
def survey_search(job: Job) -> None:
    search = read_search(job.input.library)
    found = survey(search, job.params.clusters, int(job.wildcards.scoring), job.progress)
    write_survey(job.output[0], found, search.seed)
