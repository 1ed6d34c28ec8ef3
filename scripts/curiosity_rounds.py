from phasescout.base.arrays import nested
from phasescout.curiosity import search
from phasescout.curiosity.experiment import Experiment
from phasescout.curiosity.library_file import write_search
from phasescout.store import hdf5
from phasescout.workflow.job import Job, job
from phasescout.workflow.steps.searches import resumed_study


@job(snakemake, extends="rounds")
def curiosity_rounds(job: Job) -> None:
    experiment = Experiment(job.params.experiment)
    start = hdf5.read(job.input.seed, "seed library").arrays
    if job.input.reducer:
        start |= nested("state", hdf5.read(job.input.reducer, "reducer").arrays)
    sizes = len(start["points"]), job.params.round_runs

    study, vouch = resumed_study(
        job, lambda folder: search.open_study(experiment, job.params.method, start, path=folder)
    )
    for number in search.run_rounds(study, experiment.observe, *sizes, job.params.rounds, vouch):
        job.progress(number, job.params.rounds)

    rounds = search.round_of_each(len(study.library), *sizes)
    arrays = search.library_arrays(experiment, search.snapshot(study), rounds)
    write_search(job.output[0], arrays, experiment.space.names, job.settings, study.seed)
