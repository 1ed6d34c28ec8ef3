import pandas as pd

from phasescout.plots.search_benchmark import draw
from phasescout.plots.style import save
from phasescout.workflow.job import Job, job


@job(snakemake)
def figure(job: Job) -> None:
    save(draw(pd.read_csv(job.input.summary), pd.read_csv(job.input.curves)), job.output[0], job.params.note)
