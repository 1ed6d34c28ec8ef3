import pandas as pd

from phasescout.plots.speed import draw_speed
from phasescout.plots.style import save
from phasescout.workflow.job import Job, job


@job(snakemake)
def speed_figure(job: Job) -> None:
    save(draw_speed(pd.read_csv(job.input.table)), job.output[0], job.params.note)
