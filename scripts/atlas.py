from pathlib import Path

from phasescout.workflow.job import Job, job
from phasescout.workflow.steps.atlas import write_atlas


@job(snakemake, extends="budget")
def atlas(job: Job) -> None:
    shipped = Path(snakemake.scriptdir).parent
    write_atlas(job, job.params.options, shipped, Path("results/atlas", job.wildcards.name))
