from phasescout.claims import write_claims
from phasescout.curiosity import alignment_effect as numbers
from phasescout.curiosity.scorings import read_scorings
from phasescout.curiosity.survey import read_survey
from phasescout.curiosity.trace_table import trace_table
from phasescout.metrics.latent_shape import leading_dimensions
from phasescout.plots import style
from phasescout.plots.fig6 import draw_fig6
from phasescout.store.csv_table import write_table
from phasescout.workflow.job import Job, job


@job(snakemake)
def fig6(job: Job) -> None:
    surveys = numbers.by_round(map(read_survey, job.input.surveys))
    shown = [replicates[0] for replicates in surveys]
    scores = [scoring.scores for scoring in read_scorings(job.input.steering)]
    effect, scored_by = numbers.effect_table(surveys), numbers.scored_by(job.params.sources)

    write_table(job.output.latent, numbers.latent_table(shown[-2:]))
    write_table(job.output.clusters, numbers.cluster_table(shown, scores, job.params.sources))
    write_table(job.output.traces, trace_table(shown[-1].traces, "cluster"))
    write_table(job.output.effect, effect)
    write_claims(job.output.claims, numbers.alignment_claims(surveys, effect, scored_by))
    views = [(found, leading_dimensions(found.latent)) for found in shown[-2:]]
    style.save(draw_fig6(*views, scores[-1], effect, scored_by), job.output.figure, job.params.note)
