import pandas as pd

from phasescout.atlas.style import save
from phasescout.benchmarks.search.figure import draw
from phasescout.workflow.job import Job, job


@job(snakemake)
def figure(job: Job) -> None:
    save(draw(pd.read_csv(job.input.averages), pd.read_csv(job.input.curves)), job.output[0], job.params.note)
