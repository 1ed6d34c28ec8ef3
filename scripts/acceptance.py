from phasescout.curiosity.cluster_scores import rule_scores, table_scores
from phasescout.curiosity.scorings_file import Scoring, read_scorings, write_scorings
from phasescout.curiosity.survey import read_survey
from phasescout.workflow.job import Job, job


@job(snakemake)
def acceptance(job: Job) -> None:
    survey = read_survey(job.input.survey)
    scores = table_scores(job.input.table, survey) if job.input.table else rule_scores(survey)
    earlier = read_scorings(job.input.earlier) if job.input.earlier else []
    scoring = Scoring(survey.method, survey.reducer, survey.clusters.centres, scores)
    write_scorings(job.output[0], [*earlier, scoring])
