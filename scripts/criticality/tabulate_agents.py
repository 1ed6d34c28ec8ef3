from phasescout.criticality.agent_tables import tables
from phasescout.store import hdf5
from phasescout.tables.writing import write_table
from phasescout.workflow.job import Job, job


@job(snakemake)
def tabulate_agents(job: Job) -> None:
    analyses = {
        (group, agent): hdf5.read(path, "analysis").arrays
        for (group, agent), path in zip(job.params.members, job.input.analyses, strict=True)
    }
    for name, table in tables(analyses).items():
        write_table(job.output[name], table)
