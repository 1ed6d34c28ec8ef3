from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from phasescout.base.errors import InputError
from phasescout.curiosity.behaviours import non_trivial
from phasescout.curiosity.cluster_scores import offer_table, rule_scores, table_scores
from phasescout.curiosity.survey import survey
from phasescout.workflow.settings.config import load

SCORES = [0, 0.5, 1, 0.25, 1]


@pytest.fixture
def table(surveyed, tmp_path, monkeypatch):
    """The offered table, filled in where it lies."""
    monkeypatch.chdir(tmp_path)
    path = offer_table(surveyed)
    pd.read_csv(path).assign(score=SCORES).to_csv(path, index=False)
    return path


def test_a_filled_table_is_read_and_never_written_over(surveyed, table):
    filled = table.read_bytes()
    assert offer_table(surveyed) == table
    assert offer_table(replace(surveyed, traces=surveyed.traces[::-1])) != table
    assert table.read_bytes() == filled
    assert table_scores(table, surveyed).tolist() == SCORES


def test_a_table_sorted_and_saved_by_a_german_spreadsheet(surveyed, table):
    frame = pd.read_csv(table).sort_values("score").rename(columns=str.title).assign(Notiz="schön")
    text = "Meine Bewertung;;;;\n;;;;\n" + frame.to_csv(sep=";", decimal=",", index=False)
    table.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert table_scores(table, surveyed).tolist() == SCORES


def test_scores_for_another_clustering_are_refused(naive, surveyed, table):
    assert survey(naive, 5, 1, lambda *_: None).name == surveyed.name
    reclustered = survey(replace(naive, seed=naive.seed + 1), 5, 1, lambda *_: None)
    for other in (reclustered, replace(surveyed, scoring_round=2)):
        with pytest.raises(InputError, match=f"scores the clustering {surveyed.name}.*{other.name}"):
            table_scores(table, other)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: rows.assign(score=[1, None, 1, None, 1]), "no score for cluster 2, 4"),
        (lambda rows: rows.head(4), "no score for cluster 5"),
        (lambda rows: rows.assign(score=0), "every score is 0"),
        (lambda rows: rows.assign(score=[1, 5, 1, 1, 1]), "line 3: the score is 5"),
        (lambda rows: rows.assign(score=[1, 1, "yes", 1, 1]), "line 4.*'yes' is not a number"),
        (lambda rows: rows.assign(cluster=range(5)), "line 2: there is no cluster 0"),
        (
            lambda rows: rows.assign(cluster=[1, 2, 2, 4, 5]),
            "line 4: cluster 2 has a second, different score",
        ),
        (lambda rows: rows.assign(clustering=[*rows.clustering[:4], "Total"]), "line 6.*'Total'"),
        (lambda rows: rows.drop(columns="clustering"), "no column named 'clustering'"),
    ],
)
def test_mistakes_are_named(surveyed, table, change, message):
    change(pd.read_csv(table)).to_csv(table, index=False)
    with pytest.raises(InputError, match=message):
        table_scores(table, surveyed)


def test_a_decimal_comma_typed_into_the_raw_text_is_not_read_as_zero(surveyed, table):
    table.write_text(table.read_text().replace("0.5", "0,5"))
    with pytest.raises(InputError, match=r"line 3.*'0,5'.*point"):
        table_scores(table, surveyed)


def test_the_rule_counts_the_populations_that_the_sheet_shows(surveyed):
    shown = [non_trivial(trace).sum() for trace in surveyed.traces]
    assert rule_scores(surveyed).tolist() == [{0: 0, 1: 0.5}.get(count, 1) for count in shown]
    active = np.zeros_like(surveyed.active)
    with pytest.raises(InputError, match="No representative has non-trivial dynamics"):
        rule_scores(replace(surveyed, active=active))
    active[surveyed.clusters.representatives] = [0, 1, 2, 10, 0]
    assert rule_scores(replace(surveyed, active=active)).tolist() == [0, 0.5, 1, 1, 0]


@pytest.mark.parametrize(
    ("given", "meant"),
    [(None, ("rule",)), ([], ("rule",)), ("a.csv", ("a.csv",)), (["rule", "a.csv"], ("rule", "a.csv"))],
)
def test_the_config_takes_no_table_one_or_several(given, meant):
    assert load({"alignment": {"scores": given}}).alignment.scores == meant
