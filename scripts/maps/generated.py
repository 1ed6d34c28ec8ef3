import pandas as pd

from phasescout.benchmarks.maps.generated import by_kind
from phasescout.tables.writing import write_tables
from phasescout.workflow.job import Job, job


@job(snakemake)
def generated(job: Job) -> None:
    systems = pd.concat(map(pd.read_csv, job.input.kinds))
    write_tables(job.output, {"systems": systems, "kinds": by_kind(systems)})
