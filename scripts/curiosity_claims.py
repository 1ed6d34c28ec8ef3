from pandas import read_csv

from phasescout.curiosity.claims.behaviours import behaviour_claims
from phasescout.curiosity.claims.methods import method_claims
from phasescout.curiosity.claims.sampling import chimera_claims, uniform_claims
from phasescout.curiosity.claims.verdict import in_figure_order
from phasescout.curiosity.clusterings_file import read_clusterings
from phasescout.curiosity.library_file import read_search
from phasescout.tables.claims import read_claims, write_claims
from phasescout.workflow.job import Job, job


@job(snakemake)
def curiosity_claims(job: Job) -> None:
    census = dict(list(read_csv(job.input.census).groupby("system")))
    claims = [
        *uniform_claims([read_search(path) for path in job.input.uniform], census["uniform"]),
        *chimera_claims([read_search(path) for path in job.input.chimera], census["chimera"]),
        *read_claims(*job.input.others),
    ]
    files = zip(job.params.systems, job.input.ward, job.input.hdbscan, job.input.metrics, strict=True)
    for system, ward, hdbscan, metrics in files:
        claims += behaviour_claims(system, read_clusterings(ward), read_clusterings(hdbscan), census[system])
        claims += method_claims(system, read_csv(metrics))
    write_claims(job.output[0], in_figure_order(claims))
