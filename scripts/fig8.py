from pandas import read_csv

from phasescout.atlas.style import save
from phasescout.curiosity import panel_tables
from phasescout.plots.fig8 import draw
from phasescout.tables.writing import write_tables
from phasescout.workflow.job import Job, job


@job(snakemake)
def fig8(job: Job) -> None:
    tables = panel_tables.fig8([read_csv(path) for path in job.input.metrics])
    write_tables(job.output, tables)
    save(draw(tables), job.output.figure, job.params.note)
