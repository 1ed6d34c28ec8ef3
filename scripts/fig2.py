from pandas import read_csv

from phasescout.atlas.style import save
from phasescout.curiosity import panel_tables
from phasescout.curiosity.featured import read_featured
from phasescout.plots.fig2 import draw
from phasescout.store import hdf5
from phasescout.tables.writing import write_tables
from phasescout.workflow.job import Job, job


@job(snakemake)
def fig2(job: Job) -> None:
    shown = read_featured("uniform", job.input.libraries, job.input.ward)
    first_latent = hdf5.read(job.input.reducers[shown.replicate], "reducer")["latent"]
    tables = panel_tables.fig2(shown, first_latent, read_csv(job.input.metrics))
    write_tables(job.output, tables)
    figure = draw(tables, shown.experiment["population_size"], len(job.input.libraries))
    save(figure, job.output.figure, job.params.note)
