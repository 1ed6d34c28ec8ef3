from phasescout.atlas import style
from phasescout.curiosity.alignment_effect import representative_table
from phasescout.curiosity.cluster_scores import offer_table, table_path
from phasescout.curiosity.survey import read_survey
from phasescout.plots.score_sheet import draw_score_sheet
from phasescout.workflow.job import Job, job, log


@job(snakemake)
def score_sheet(job: Job) -> None:
    survey = read_survey(job.input.survey)
    sheet = draw_score_sheet(
        survey.name, representative_table(survey), table_path(survey).as_posix(), job.params.earlier
    )
    style.save(sheet, job.output[0], job.params.note)


# Outside the job, whose work is skipped when the sheet comes from the cache: the table is not an output.
log.info("the table to fill in is %s", offer_table(read_survey(snakemake.input.survey)))
