from phasescout.criticality.analysis import analyse
from phasescout.criticality.sweep_record import SweepRecord
from phasescout.store import hdf5
from phasescout.workflow.job import Job, job


@job(snakemake)
def analyse_sweep(job: Job) -> None:
    sweep = hdf5.read(job.input.sweep, "sweep")
    analysis = analyse(SweepRecord.from_arrays(sweep.arrays))
    hdf5.write(job.output[0], "analysis", analysis.arrays(), settings=sweep.settings, seed=sweep.seed)
