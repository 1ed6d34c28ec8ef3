from pandas import concat

from phasescout.curiosity.census import census
from phasescout.curiosity.library_file import read_search
from phasescout.tables.writing import write_table
from phasescout.workflow.job import Job, job


@job(snakemake)
def take_census(job: Job) -> None:
    searches = [(system, *each) for system in job.params.systems for each in enumerate(job.input[system])]
    tables = []
    for system, replicate, path in searches:
        tables.append(census(read_search(path)).assign(system=system, replicate=replicate))
        job.progress(len(tables), len(searches))
    write_table(job.output[0], concat(tables))
