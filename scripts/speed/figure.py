import pandas as pd

from phasescout.atlas.style import save
from phasescout.benchmarks.speed.figure import draw_speed
from phasescout.workflow.job import Job, job


@job(snakemake)
def speed_figure(job: Job) -> None:
    save(draw_speed(pd.read_csv(job.input.table)), job.output[0], job.params.note)
