from pathlib import Path

from phasescout.exploration.configured import write_atlas
from phasescout.workflow.job import Job, job


@job(snakemake, extends="budget")
def atlas(job: Job) -> None:
    shipped = Path(snakemake.scriptdir).parent
    write_atlas(job, job.params.options, shipped, Path("results/atlas", job.wildcards.name))
