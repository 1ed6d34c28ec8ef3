"""Scores for a survey's clusters: from a person's table, or from Appendix F's rule."""

from pathlib import Path

import numpy as np

from phasescout.base.arrays import Array
from phasescout.base.errors import InputError
from phasescout.curiosity.survey import Survey
from phasescout.steering.scores import read_scores
from phasescout.tables.reading import Table, read_table
from phasescout.tables.writing import write_spreadsheet

FOLDER = Path("scores")
"""Outside results/ and no rule's output, so that neither a rerun nor a clean-up deletes a person's work."""


def rule_scores(survey: Survey) -> Array:
    """0, 0.5 or 1 for a representative with non-trivial dynamics in no population, in one, or in several."""
    if not survey.representative_active.any():
        raise InputError(
            "No representative has non-trivial dynamics, so Appendix F's rule would accept no run. Give "
            "systems.ten_population more runs or more clusters, or name a table in alignment.scores."
        )
    return np.minimum(survey.representative_active, 2) / 2


def table_path(survey: Survey) -> Path:
    return FOLDER / f"{survey.name}.csv"


def offer_table(survey: Survey) -> Path:
    """Write a blank table for these clusters, unless there is one: it may have been filled in."""
    path, count = table_path(survey), len(survey.sizes)
    if not path.exists():
        # The score comes last, so that 0,5 typed into the raw text is one cell too many, and is refused.
        columns = {"clustering": [survey.name] * count, "cluster": range(1, count + 1), "runs": survey.sizes}
        write_spreadsheet(path, {**columns, "score": [None] * count})
    return path


def table_scores(path: str | Path, survey: Survey) -> Array:
    """Each cluster's score, from a filled-in table."""
    table = read_table(path, ["clustering", "cluster", "score"])
    _require_clustering(table, survey)
    clusters = range(1, len(survey.sizes) + 1)

    def check(row: int, cluster: int) -> None:
        if cluster not in clusters:
            raise table.error(row, f"there is no cluster {cluster}. Score the clusters 1 to {len(clusters)}.")

    return np.array(list(read_scores(table, "cluster", "cluster", check, required=clusters).values()))


def _require_clustering(table: Table, survey: Survey) -> None:
    for row, name in enumerate(table.text("clustering")):
        if name.lower() == survey.name:
            continue
        if row or not name.lower().startswith("round"):
            raise table.error(row, f"the clustering is {name!r}. Every row needs {survey.name!r}.")
        number = survey.scoring_round
        raise InputError(
            f"{table.path} scores the clustering {name}, but entry {number} of alignment.scores is for "
            f"{survey.name}, whose clusters are different ones. The table is untouched. Put it back in its "
            "own round, with the settings that it was made under; or build "
            f"figures/score_sheet/round{number}.pdf and fill in {table_path(survey)}."
        )
