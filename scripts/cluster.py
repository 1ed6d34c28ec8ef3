from phasescout.curiosity.clustering import cluster_search
from phasescout.curiosity.clusterings_file import write_clusterings
from phasescout.curiosity.library_file import read_search
from phasescout.workflow.job import Job, job


@job(snakemake)
def cluster(job: Job) -> None:
    replicates = []
    for path in job.input.libraries:
        replicates.append(cluster_search(read_search(path), job.wildcards.algorithm, job.params.size))
        job.progress(len(replicates), len(job.input.libraries))
    write_clusterings(job.output[0], replicates, job.settings, job.params.seed)
