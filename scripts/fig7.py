from phasescout.atlas.style import save
from phasescout.curiosity import panel_tables
from phasescout.curiosity.featured import read_featured
from phasescout.plots.fig7 import draw
from phasescout.tables.writing import write_tables
from phasescout.workflow.job import Job, job


@job(snakemake)
def fig7(job: Job) -> None:
    files = zip(job.params.min_sizes, job.input.ward, job.input.hdbscan, strict=True)
    shown = {
        system: read_featured(system, job.input[system], ward, hdbscan) for system, ward, hdbscan in files
    }
    tables = panel_tables.fig7(**shown)
    write_tables(job.output, tables)
    ranges = {system: each.experiment["ranges"] for system, each in shown.items()}
    save(draw(tables, ranges, job.params.min_sizes), job.output.figure, job.params.note)
