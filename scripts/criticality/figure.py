from importlib import import_module

import pandas as pd

from phasescout.atlas.style import save
from phasescout.workflow.job import Job, job


@job(snakemake)
def figure(job: Job) -> None:
    draw = import_module(f"phasescout.plots.criticality.{job.params.plot}").draw
    tables = {name: pd.read_csv(job.input[name]) for name in job.params.tables}
    save(draw(**tables, **job.params.options), job.output[0], job.params.note)
