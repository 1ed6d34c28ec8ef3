from phasescout.curiosity import aligned
from phasescout.curiosity.experiment import Experiment
from phasescout.curiosity.library_file import read_search, write_search
from phasescout.curiosity.scorings_file import read_scorings, steering_of
from phasescout.curiosity.search import snapshot
from phasescout.workflow.job import Job, job
from phasescout.workflow.steps.searches import resumed_study


@job(snakemake, extends="accepted_runs")
def aligned_search(job: Job) -> None:
    earlier = read_search(job.input.library)
    steering = steering_of(read_scorings(job.input.steering))
    experiment = Experiment(earlier.settings["experiment"])
    start = aligned.warm_start(earlier, steering)
    warm_runs, round_runs = len(start["points"]), earlier.settings["round_runs"]

    total, least = job.params.accepted_runs, job.params.min_acceptance
    searching = experiment.observe, warm_runs, round_runs
    study, vouch = resumed_study(job, lambda folder: aligned.open_aligned(earlier, steering, start, folder))
    for accepted in aligned.accept_runs(study, *searching, total - total % round_runs, least, vouch):
        job.progress(accepted, total)
    if total % round_runs:  # a longer search would not have paused in mid-round, so this part is not stored
        study = aligned.open_aligned(earlier, steering, snapshot(study))
        for accepted in aligned.accept_runs(study, *searching, total, least):
            job.progress(accepted, total)

    arrays = aligned.aligned_arrays(experiment, study, warm_runs, round_runs)
    settings = earlier.settings | job.settings | {"rejected_runs": len(arrays["rejected_points"])}
    write_search(job.output[0], arrays, earlier.names, settings, study.seed)
