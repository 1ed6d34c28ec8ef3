from phasescout.atlas import style
from phasescout.curiosity import alignment_effect as numbers
from phasescout.curiosity.scorings_file import read_scorings
from phasescout.curiosity.survey import read_survey
from phasescout.plots.fig6 import draw_fig6
from phasescout.tables.claims import write_claims
from phasescout.tables.writing import write_table
from phasescout.workflow.job import Job, job


@job(snakemake)
def fig6(job: Job) -> None:
    surveys = numbers.by_round(map(read_survey, job.input.surveys))
    shown = [replicates[0] for replicates in surveys]
    scores = [scoring.scores for scoring in read_scorings(job.input.steering)]
    scored_by = numbers.scored_by(job.params.sources)
    tables = {
        "aligned": numbers.latent_table(shown[-1]),
        "frozen": numbers.latent_table(shown[-2], scores[-1]),
        "clusters": numbers.cluster_table(shown, scores, job.params.sources),
        "traces": numbers.representative_table(shown[-1]),
        "effect": numbers.effect_table(surveys),
    }
    for name, table in tables.items():
        write_table(job.output[name], table)
    write_claims(job.output.claims, numbers.alignment_claims(surveys, tables["effect"], scored_by))
    style.save(draw_fig6(tables, scored_by), job.output.figure, job.params.note)
