import pandas as pd

from phasescout.atlas.style import save
from phasescout.benchmarks.maps.figure import draw
from phasescout.benchmarks.maps.report import read_maps
from phasescout.workflow.job import Job, job


@job(snakemake)
def figure(job: Job) -> None:
    systems = read_maps(job.params.systems, job.input.truths, job.input.found)
    save(draw(systems, pd.read_csv(job.input.averages)), job.output[0], job.params.note)
