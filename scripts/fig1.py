from phasescout.atlas.style import save
from phasescout.curiosity import overview
from phasescout.curiosity.featured import read_featured
from phasescout.plots.fig1 import draw
from phasescout.tables.writing import write_tables
from phasescout.workflow.job import Job, job


@job(snakemake)
def fig1(job: Job) -> None:
    shown = read_featured("chimera", job.input.libraries, job.input.ward)
    tables = overview.fig1(shown)
    write_tables(job.output, tables)
    figure = draw(tables, shown.experiment["ranges"], shown.search.settings["round_runs"])
    save(figure, job.output.figure, job.params.note)
