from pandas import concat

from phasescout.curiosity.comparison import compare
from phasescout.curiosity.library_file import read_search
from phasescout.curiosity.replay import last_reducer
from phasescout.tables.writing import write_table
from phasescout.workflow.job import Job, job


@job(snakemake)
def metrics(job: Job) -> None:
    tables = []
    for replicate, path in enumerate(job.input.vae):
        searches = {method: read_search(job.input[method][replicate]) for method in job.params.methods}
        measured = compare(job.wildcards.system, searches, shared=last_reducer(read_search(path)))
        tables.append(measured.assign(replicate=replicate))
        job.progress(len(tables), len(job.input.vae))
    write_table(job.output[0], concat(tables))
