from phasescout.curiosity import search
from phasescout.curiosity.experiment import Experiment
from phasescout.curiosity.library_file import write_search
from phasescout.curiosity.scout_search import ScoutSearch
from phasescout.store import hdf5
from phasescout.workflow.job import Job, job
from phasescout.workflow.steps.searches import resumed_study


@job(snakemake, extends="rounds")
def scout_rounds(job: Job) -> None:
    experiment = Experiment(job.params.experiment)
    seed_library = hdf5.read(job.input.seed, "seed library").arrays
    sizes = len(seed_library["points"]), job.params.round_runs

    scout = ScoutSearch(experiment, seed_library)
    study, vouch = resumed_study(job, scout.open_study)
    for number in search.run_rounds(study, scout.observe, *sizes, job.params.rounds, vouch):
        job.progress(number, job.params.rounds)

    rounds = search.round_of_each(len(study.library), *sizes)
    arrays = search.library_arrays(experiment, scout.result(study), rounds)
    write_search(job.output[0], arrays, experiment.space.names, job.settings, study.seed)
